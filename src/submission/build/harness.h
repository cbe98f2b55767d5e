// A `main` for the student's Othello class, compiled after their own code. The linker's
// `--wrap=main` starts here instead of at theirs, and the arguments choose the constructor.
// Every name has a prefix, since the student's macros are still in force.
//
// The includer defines GRADER_CLASS, GRADER_PLAY(game), and GRADER_HAS(count), which is false for
// a constructor of that many arguments that is declared but never defined.
#include <string>
#include <type_traits>

extern "C" void grader_srand(unsigned) __asm__("srand");
extern "C" long grader_time(long *) __asm__("time");

namespace {

const int grader_no_constructor = 97;

// One argument, as each type that a constructor may want.
struct grader_word {
    char *grader_chars;
    char grader_char;
    std::string grader_string;

    explicit grader_word(char *grader_given)
        : grader_chars(grader_given), grader_char(*grader_given), grader_string(grader_given) {}
};

template <class... grader_types> bool grader_play(std::false_type, grader_types &...) {
    return false;
}

template <class... grader_types> bool grader_play(std::true_type, grader_types &...grader_given) {
    GRADER_CLASS grader_game(grader_given...);
    GRADER_PLAY(grader_game);
    return true;
}

// Plays one game if a constructor takes these arguments.
template <class... grader_types> bool grader_try(grader_types &...grader_given) {
    const bool grader_fits = GRADER_HAS(sizeof...(grader_types)) &&
                             std::is_constructible<GRADER_CLASS, grader_types &...>::value;
    return grader_play(std::integral_constant<bool, grader_fits>(), grader_given...);
}

// One or two players, with each name and each piece as the given members of its word.
template <class grader_name, class grader_piece>
bool grader_try_as(grader_name grader_n, grader_piece grader_p, int grader_count, char **grader_v) {
    grader_word grader_name1(grader_v[1]), grader_piece1(grader_v[2]);
    if (grader_count == 3) return grader_try(grader_name1.*grader_n, grader_piece1.*grader_p);
    grader_word grader_name2(grader_v[3]), grader_piece2(grader_v[4]);
    return grader_try(grader_name1.*grader_n, grader_piece1.*grader_p,
                      grader_name2.*grader_n, grader_piece2.*grader_p);
}

// A char cannot be taken for a name, so these other orders are safe to try.
bool grader_try_reordered(int grader_count, char **grader_v) {
    std::string grader_name1(grader_v[1]);
    if (grader_count == 3) return grader_try(*grader_v[2], grader_name1);
    std::string grader_name2(grader_v[3]);
    return grader_try(*grader_v[2], grader_name1, *grader_v[4], grader_name2) ||
           grader_try(grader_name1, grader_name2, *grader_v[2], *grader_v[4]);
}

bool grader_try_players(int grader_count, char **grader_v) {
    const auto grader_string = &grader_word::grader_string;
    const auto grader_chars = &grader_word::grader_chars;
    const auto grader_char = &grader_word::grader_char;
    return grader_try_as(grader_string, grader_char, grader_count, grader_v) ||
           grader_try_as(grader_string, grader_string, grader_count, grader_v) ||
           grader_try_as(grader_chars, grader_char, grader_count, grader_v) ||
           grader_try_as(grader_chars, grader_chars, grader_count, grader_v) ||
           grader_try_reordered(grader_count, grader_v);
}

}  // namespace

extern "C" int __wrap_main(int grader_count, char **grader_v) {
    grader_srand(static_cast<unsigned>(grader_time(nullptr)));
    const bool grader_has_players = grader_count == 3 || grader_count == 5;
    const bool grader_played =
        grader_has_players ? grader_try_players(grader_count, grader_v) : grader_try();
    return grader_played ? 0 : grader_no_constructor;
}
