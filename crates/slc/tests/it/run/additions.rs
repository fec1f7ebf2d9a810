//! What each addition does when it runs.

use super::jdk;
use crate::check::Folder;

const SAY: &str = "void say(Object it) { System.out.print(it + \" \"); }";

/// Runs a program, in which `say` prints a value and a space.
#[track_caller]
fn expect(program: &str, printed: &str) {
    let Some(_) = jdk() else { return };
    let outcome = Folder::with(&[("T.sl", &format!("{program}\n{SAY}"))]).run_program(&[]);
    assert_eq!((outcome.stdout.trim_end(), &*outcome.stderr), (printed, ""));
}

#[test]
fn string_and_list_are_the_librarys_classes() {
    let program = "void main() {
        list<string> names = new list<>();
        say(names.getClass().getName()); say(string.class.getName()); say(list.class.getName());
    }";
    expect(program, "java.util.ArrayList java.lang.String java.util.List");
}

#[test]
fn a_list_literal_is_a_new_list_that_can_grow() {
    let program = "list<Integer> fresh() { return [1, 2]; }
    void main() {
        var numbers = fresh();
        numbers.add(numbers[0] + numbers[1]);
        say(numbers); say(fresh()); say([null, \"a\", []]);
    }";
    expect(program, "[1, 2, 3] [1, 2] [null, a, []]");
}

#[test]
fn assigning_an_element_evaluates_the_list_and_the_index_once() {
    let program = "list<Integer> numbers = [10, 20];
    list<Integer> all() { say(\"list\"); return numbers; }
    int at(int index) { say(\"index\"); return index; }
    void main() {
        say(all()[at(0)] += 5); say(all()[at(1)]++); say(numbers[0] = 7); say(numbers);
        try { numbers[2] = 1; } catch (IndexOutOfBoundsException e) { say(\"outside\"); }
    }";
    expect(program, "list index 15 list index 20 7 [7, 21] outside");
}

#[test]
fn a_sized_array_is_allocated_each_time_its_declaration_runs() {
    let program = "class Board { int grid[2][3] = {{1, 2, 3}, {4}}; }
    void main() {
        for (int round = 0; round < 2; round++) { long counts[2]; say(++counts[1]); }
        Board first = new Board();
        int[] row = first.grid[1];
        row[2] = 9;
        say(Arrays.deepToString(first.grid)); say(new Board().grid[1][2]); say(2[row]);
    }";
    expect(program, "1 1 [[1, 2, 3], [4, 0, 9]] 0 9");
}

#[test]
fn two_refs_to_one_variable_see_each_others_writes() {
    let program = "int shared = 1;
    void bump(ref int a, ref int b) { a += 10; say(b); b *= 2; say(a); say(shared); }
    void main() { int x = 1; bump(ref x, ref x); say(x); bump(ref shared, ref shared); }";
    expect(program, "11 22 1 22 11 22 22");
}

#[test]
fn a_write_through_a_ref_survives_an_exception() {
    let program = "void fail(ref string text) { text += \"!\"; throw new IllegalStateException(); }
    void main() {
        string text = \"set\";
        try { fail(ref text); } catch (IllegalStateException e) { say(text); }
    }";
    expect(program, "set!");
}

#[test]
fn a_ref_may_be_to_a_long_a_field_or_an_element() {
    let program = "class Box { long value = 1; static long total = 2; }
    void grow(ref long it) { it <<= 32; }
    void pass(ref long it, long copy) { grow(ref it); grow(ref copy); say(copy); }
    void main() {
        long local = 3; long[] cells = {0, 4}; int index = 1; Box box = new Box();
        pass(ref local, 5); grow(ref box.value); grow(ref Box.total); grow(ref cells[index++]);
        say(local); say(box.value); say(Box.total); say(cells[1]); say(index);
    }";
    expect(program, "21474836480 12884901888 4294967296 8589934592 17179869184 2");
}

#[test]
fn a_ref_to_nothing_fails_before_the_call() {
    let program = "class Box { int value; }
    void touch(ref int it) { say(\"called\"); }
    void main() {
        Box box = null; int[] cells = {};
        try { touch(ref box.value); } catch (NullPointerException e) { say(\"null\"); }
        try { touch(ref cells[0]); } catch (ArrayIndexOutOfBoundsException e) { say(\"outside\"); }
    }";
    expect(program, "null outside");
}

#[test]
fn globals_start_in_order_and_static_locals_last() {
    let program = "int next() { static int calls = 10; return ++calls; }
    int first = next();
    int second = next();
    class Reader { int read() { return second; } }
    void main() { say(first); say(new Reader().read()); say(next()); }";
    expect(program, "11 12 13");
}

#[test]
fn compiled_classes_keep_refs_and_sizes() {
    let Some(_) = jdk() else { return };
    let tools = "public class Tools {
        public static int table[3];
        public static void set(ref int it) { it = 1; }
        public static void set(int it) { table[0] = it; }
    }";
    let user = "void main() {
        int x = 0; Tools.set(ref x); Tools.set(5);
        byte size = Tools.table.length;
        IO.print([x, Tools.table[0], size]);
    }";
    let folder = Folder::with(&[("lib/Tools.sl", tools), ("app/User.sl", user)]);
    assert_eq!(folder.run(&["build", "lib", "--out", "classes"]).status, 0);
    let outcome = folder.run_program(&["app", "-cp", "classes"]);
    assert_eq!((&*outcome.stdout, &*outcome.stderr), ("[1, 5, 3]", ""));
}

#[test]
fn a_ref_may_be_to_a_parameter_or_to_a_variable_of_an_earlier_case() {
    let program = "void bump(ref long n) { n++; } void swap(ref Error e) { e = new Error(\"new\"); }
    long twice(long n, int times) { while (times-- > 0) bump(ref n); return n; }
    void main() {
        say(twice(5, 2));
        try { throw new Error(); } catch (Error e) { swap(ref e); say(e.getMessage()); } finally { say(0); }
        switch (2) { case 1: long late = 1; default: late = 8; bump(ref late); say(late); }
    }";
    expect(program, "7 new 0 9");
}
