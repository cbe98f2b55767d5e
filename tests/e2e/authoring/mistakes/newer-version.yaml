version: 2
something_new: true
