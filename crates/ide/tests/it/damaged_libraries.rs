//! Seeded damage to class files and jars, under a program that uses them.

use std::fs;

use fastrand::Rng;
use slc_ide::output::Jar;
use slc_ide::{
    BuildOptions, Change, Code, Config, MemoryLoader, Options, Severity, Utf8Path, Workspace,
};

use crate::project::all_diagnostics;

const ROUNDS: u64 = 300;

const LIBRARY: &str = "package lib;
import java.lang.annotation.*;
import java.util.*;
public class Box<T extends Comparable<? super T>> extends AbstractList<T> {
    public static final int SIZE = 2;
    public static final String NAME = \"box\";
    public T first;
    public Box(T... items) {}
    public T get(int at) { return first; }
    public int size() { return SIZE; }
    public <R, X extends Exception> List<? extends R> map(Step<T, R, X> step) throws X { return null; }
    public class Lid<U> { public Map<T, U[]> marks; public Lid(U mark) {} }
    public interface Step<A, B, X extends Exception> { B apply(A from) throws X; }
    public sealed interface Shape {}
    public record Pair<A>(A left, Shape right) implements Shape {}
    public enum Color implements Shape { RED, GREEN {} }
    @Repeatable(Tags.class) @Target(ElementType.TYPE) public @interface Tag { Color value(); int rank() default 1; }
    @Target(ElementType.TYPE) public @interface Tags { Tag[] value(); }
}";

const USER: &str = "import lib.Box;
@Box.Tag(Box.Color.RED) @Box.Tag(value = Box.Color.GREEN, rank = Box.SIZE)
class User extends Box<String> {
    User() { super(NAME, \"b\"); }
    int use(Shape shape) {
        var lid = new Lid<>(1);
        for (var size : map(String::length)) lid.marks.get(first)[SIZE] += size;
        return switch (shape) {
            case Pair<?>(var left, Color right) -> left.hashCode() + right.ordinal();
            case Pair<?> other -> map(text -> text.trim()).size();
            case Color.RED, Color.GREEN -> NAME.length();
        };
    }
}";

fn compiled(path: &str, text: &str, class_path: Option<&Utf8Path>) -> Workspace {
    let mut config = Config::default();
    config.library.class_path.extend(class_path.map(Utf8Path::to_owned));
    let options = Options { config, build: Some(BuildOptions::default()), ..Options::default() };
    let mut workspace = Workspace::with_loader(options, MemoryLoader::default());
    workspace.apply([Change::set_text(path, text)]);
    workspace.check();
    workspace
}

/// Most changes keep the file well formed: another index, flag or letter of a signature.
fn damage(bytes: &[u8], random: &mut Rng) -> Vec<u8> {
    let mut damaged = bytes.to_vec();
    for _ in 0..random.usize(1..3) {
        let at = random.usize(..bytes.len());
        damaged[at] = match random.u8(..4) {
            0 => bytes[at] ^ 1 << random.u8(..8),
            1 => bytes[at].wrapping_add_signed(random.i8(-3..4)),
            2 => bytes[random.usize(..bytes.len())],
            _ => random.choice(*b"TLIV[<>;:*+-./$^").unwrap(),
        };
    }
    damaged.truncate(if random.u8(..20) == 0 { random.usize(..bytes.len()) } else { bytes.len() });
    damaged
}

/// Checks and compiles the user. Says whether an input was refused, and whether the user has errors.
#[track_caller]
fn outcome(class_path: &Utf8Path, seed: u64) -> (bool, bool) {
    let workspace = compiled("/project/User.java", USER, Some(class_path));
    let (diagnostics, refusals) = (all_diagnostics(&workspace), workspace.library_errors());
    assert!(diagnostics.iter().all(|it| it.code != Code::InternalError), "{seed}: {diagnostics:?}");
    assert!(refusals.iter().all(|it| it.path.starts_with(class_path)), "{seed}: {refusals:?}");
    assert!(refusals.is_empty() || workspace.build().is_err(), "{seed}");
    (!refusals.is_empty(), diagnostics.iter().any(|it| it.severity == Severity::Error))
}

#[test]
fn no_damage_to_a_class_file_breaks_a_check_or_a_build() {
    let (library, folder) =
        (compiled("/project/lib/Box.java", LIBRARY, None), tempfile::tempdir().unwrap());
    let (build, top) = (library.build().unwrap(), Utf8Path::from_path(folder.path()).unwrap());
    let classes = Vec::from_iter(build.classes().map(|it| (top.join(it.file_name()), it.bytes)));
    slc_ide::output::replace_files(&classes).unwrap();
    assert_eq!(outcome(top, 0), (false, false));
    let outcomes = Vec::from_iter((0..ROUNDS).map(|seed| {
        let random = &mut Rng::with_seed(seed);
        let (path, bytes) = random.choice(&classes).unwrap();
        fs::write(path, damage(bytes, random)).unwrap();
        let outcome = outcome(top, seed);
        fs::write(path, bytes).unwrap();
        outcome
    }));
    // The damage is seen by the reader, by the checker, and by neither.
    assert!([(true, false), (false, true), (false, false)].iter().all(|it| outcomes.contains(it)));
}

#[test]
fn no_damage_to_a_jar_breaks_a_check_or_a_build() {
    let (library, folder) =
        (compiled("/project/lib/Box.java", LIBRARY, None), tempfile::tempdir().unwrap());
    let (build, top) = (library.build().unwrap(), Utf8Path::from_path(folder.path()).unwrap());
    let (classes, path) = (Vec::from_iter(build.classes()), top.join("a.jar"));
    let bytes = Jar { classes: &classes, ..Jar::default() }.to_bytes(top).unwrap();
    let outcomes = Vec::from_iter((0..ROUNDS / 3).map(|seed| {
        fs::write(&path, damage(&bytes, &mut Rng::with_seed(seed))).unwrap();
        outcome(&path, seed)
    }));
    assert!(outcomes.contains(&(true, false)) && outcomes.contains(&(false, false)));
}
