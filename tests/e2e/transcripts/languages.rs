use super::{ADDER_CASE, Assignment};
use crate::support::{grade, write};

/// Grades `source`, which adds two numbers with its only `+`, against itself and a copy that multiplies.
fn grades_by_recipe(recipe: &str, file: &str, source: &str) {
    let adder = Assignment::new("", &[]);
    let folder = adder.0.path();
    adder.set_cases(&format!("reference: right\n{recipe}"), &[ADDER_CASE]);
    write(folder, &format!("right/{file}"), source);
    write(folder, &format!("wrong/{file}"), source.replace('+', "*"));
    adder.command("snapshot").assert().success();
    let grade = |name| grade(&adder.path(name), folder.to_str().unwrap(), &[]);
    let (right, wrong) = (grade("right"), grade("wrong"));
    assert_eq!(
        (right.exit, right.score()),
        (0, 10.0),
        "{}",
        right.messages()
    );
    assert_eq!((wrong.exit, wrong.score()), (1, 0.0));
    assert!(
        wrong.messages().contains(r#"has \"6\" where \"5\""#),
        "{}",
        wrong.messages()
    );
}

#[test]
fn c_is_graded() {
    let source = r#"#include <stdio.h>
        int main(void) {
            int class, new;
            printf("Numbers: ");
            scanf("%d %d", &class, &new);
            printf("Sum: %d\n", class + new);
        }"#;
    grades_by_recipe("build: cc -o program *.c\nrun: ./program", "main.c", source);
}

#[test]
fn a_build_that_names_an_encoding_gets_its_sources_in_it() {
    let source = r#"#include <stdio.h>
        _Static_assert(sizeof "é" == 3, "one letter, in UTF-8");
        int main(void) {
            int one, two;
            scanf("%d %d", &one, &two);
            printf("Sum: %d\n", one + two);
        }"#;
    let recipe = "build: cc -finput-charset=windows-1252 -o program *.c\nrun: ./program";
    grades_by_recipe(recipe, "main.c", source);
}

#[test]
fn python_is_graded_with_its_random_numbers_seeded() {
    let source =
        r#"import random; print(random.random(), int(input("First: ")) + int(input("Second: ")))"#;
    grades_by_recipe("run: python3 main.py", "main.py", source);
}

#[test]
fn java_is_graded_with_its_clock_and_random_numbers_seeded() {
    // The loop runs long enough to be compiled, and the wait must end though the clock is not the real one.
    let source = r#"import java.util.*;
    import java.util.concurrent.*;
    public class Main {
        public static void main(String[] args) throws Exception {
            int mixed = ThreadLocalRandom.current().nextInt();
            for (int left = 50000; left > 0; left--) mixed ^= new Random().nextInt();
            System.out.printf("%d %f %d%n", mixed, Math.random(), System.currentTimeMillis());
            new CountDownLatch(1).await(500, TimeUnit.MILLISECONDS);
            Scanner in = new Scanner(System.in);
            System.out.print("Numbers: ");
            System.out.println(in.nextInt() + in.nextInt());
        }
    }"#;
    grades_by_recipe("languages: [java]", "Main.java", source);
}

#[test]
fn java_is_graded_with_its_sleeps_skipped() {
    let source = r#"public class Main {
        public static void main(String[] args) throws Exception {
            Thread.sleep(3600000);
            java.util.Scanner in = new java.util.Scanner(System.in);
            System.out.print("Numbers: ");
            System.out.println(in.nextInt() + in.nextInt());
        }
    }"#;
    grades_by_recipe("build: javac *.java\nrun: java Main", "Main.java", source);
}
