//! Many submissions: a platform's download -> reports and a gradebook.
