//! The standard library's headers, and the names that students use without including them.

const CPP_HEADERS: &str = "algorithm any array atomic bit bitset charconv chrono codecvt compare \
    complex concepts condition_variable deque exception filesystem format forward_list fstream \
    functional future initializer_list iomanip ios iosfwd iostream istream iterator limits list \
    locale map memory mutex new numbers numeric optional ostream print queue random ranges ratio \
    regex set span sstream stack stdexcept streambuf string string_view system_error thread tuple \
    type_traits typeinfo unordered_map unordered_set utility valarray variant vector";
/// Each is both `<name.h>` and `<cname>`.
const C_HEADERS: &str = "assert ctype errno float inttypes limits locale math setjmp signal stdarg \
    stdbool stddef stdint stdio stdlib string time wchar wctype";
const POSIX_HEADERS: &str = "unistd.h termios.h malloc.h memory.h fcntl.h strings.h";

/// A name with `(` after it counts only where it is called.
const DECLARED_IN: &[(&str, &str)] = &[
    (
        "algorithm",
        "all_of( any_of( none_of( binary_search( clamp( copy( copy_if( count( count_if( \
        equal( fill( fill_n( find( find_if( for_each( generate( lower_bound( max( max_element( min( \
        min_element( minmax( random_shuffle( remove( remove_if( replace( reverse( rotate( shuffle( \
        sort( stable_sort( transform( unique( upper_bound( copy_n( find_first_of( find_if_not( generate_n( is_sorted( iter_swap( \
        minmax_element( next_permutation( nth_element( partition( replace_if( sample( search( search_n(",
    ),
    ("array", "array"),
    ("assert.h", "assert("),
    ("bitset", "bitset"),
    ("chrono", "chrono chrono_literals"),
    (
        "ctype.h",
        "isalnum isalpha isdigit islower isprint ispunct isspace isupper tolower toupper",
    ),
    ("deque", "deque"),
    ("float.h", "DBL_MAX DBL_MIN DBL_EPSILON FLT_MAX FLT_MIN"),
    (
        "fstream",
        "fstream ifstream ofstream basic_ifstream basic_ofstream",
    ),
    ("functional", "function bind( greater"),
    ("iomanip", "setw( setfill( setprecision( quoted( put_time("),
    (
        "iostream",
        "cin cout cerr clog wcin wcout endl ostream istream basic_ostream basic_istream streamsize",
    ),
    (
        "iterator",
        "back_inserter( istream_iterator ostream_iterator",
    ),
    ("limits", "numeric_limits"),
    (
        "limits.h",
        "CHAR_BIT CHAR_MAX INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX SHRT_MAX",
    ),
    ("list", "list"),
    ("locale.h", "setlocale( LC_ALL"),
    ("map", "map multimap"),
    (
        "math.h",
        "ceil( fmax( fmin( hypot( log2( lround( tan( cos( exp( fabs( floor( fmod( log( log10( pow( round( sin( sqrt( trunc( INFINITY M_PI",
    ),
    ("memory", "unique_ptr shared_ptr make_unique make_shared"),
    ("numeric", "accumulate( iota("),
    ("optional", "optional nullopt"),
    ("queue", "queue priority_queue"),
    (
        "random",
        "random_device mt19937 mt19937_64 default_random_engine uniform_int_distribution \
        uniform_real_distribution bernoulli_distribution",
    ),
    ("regex", "regex regex_match( regex_search("),
    ("set", "set multiset"),
    (
        "sstream",
        "basic_stringstream basic_istringstream basic_ostringstream \
 stringstream istringstream ostringstream",
    ),
    ("stack", "stack"),
    (
        "stdexcept",
        "runtime_error logic_error invalid_argument out_of_range",
    ),
    (
        "stdint.h",
        "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t INT32_MAX SIZE_MAX",
    ),
    (
        "stdio.h",
        "printf( scanf( puts( putchar( getchar( fflush( fgets( fprintf( sprintf( snprintf( \
        sscanf( stdin stdout stderr EOF",
    ),
    (
        "stdlib.h",
        "rand( srand( exit( system( atoi( abs( malloc( calloc( free( RAND_MAX NULL \
        EXIT_SUCCESS EXIT_FAILURE size_t",
    ),
    (
        "string",
        "string basic_string wstring getline( stoi( stod( to_string(",
    ),
    (
        "string.h",
        "memcmp( memcpy( memset( strcat( strchr( strcmp( strcpy( strlen( strncmp( strncpy( \
        strstr( strtok(",
    ),
    ("thread", "thread this_thread"),
    (
        "time.h",
        "time( clock( difftime( localtime( time_t clock_t CLOCKS_PER_SEC",
    ),
    ("tuple", "tuple make_tuple( tie("),
    ("unistd.h", "sleep( usleep( getpid("),
    ("unordered_map", "unordered_map"),
    ("unordered_set", "unordered_set"),
    ("utility", "pair make_pair( swap("),
    ("vector", "vector"),
];

fn holds(list: &str, name: &str) -> bool {
    list.split(' ').any(|entry| entry == name)
}

pub fn is_cpp_header(name: &str) -> bool {
    holds(CPP_HEADERS, name)
}

pub fn is_header(name: &str) -> bool {
    let c_name = name.strip_suffix(".h").or_else(|| name.strip_prefix('c'));
    holds(CPP_HEADERS, name)
        || holds(POSIX_HEADERS, name)
        || c_name.is_some_and(|name| holds(C_HEADERS, name))
}

/// The standard header that `name` is a slip of the finger for.
pub fn nearest_header(name: &str) -> Option<String> {
    let c_names = C_HEADERS
        .split(' ')
        .flat_map(|name| [format!("c{name}"), format!("{name}.h")]);
    let all = CPP_HEADERS.split(' ').map(str::to_owned).chain(c_names);
    let scored = all.map(|header| (strsim::damerau_levenshtein(&header, name), header));
    let (slips, header) = scored.min()?;
    (slips <= 1 + usize::from(!name.contains('.'))).then_some(header)
}

/// The header that declares `name`, as C or as C++ spells it.
pub fn header_for(name: &str, is_called: bool, is_c: bool) -> Option<String> {
    let call = format!("{name}(");
    let declares = |names| holds(names, name) || (is_called && holds(names, &call));
    let (header, _) = DECLARED_IN.iter().find(|(_, names)| declares(names))?;
    match header.strip_suffix(".h") {
        Some(stem) if !is_c && holds(C_HEADERS, stem) => Some(format!("c{stem}")),
        None if is_c => None,
        _ => Some((*header).to_owned()),
    }
}
