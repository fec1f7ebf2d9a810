//! Tests of the library's index, and of what the stubs promise.

use super::{PACKAGES, class_source, classes_in, has_package, packages};

fn declares(package: &str, class: &str, member: &str) -> bool {
    class_source(package, class)
        .is_some_and(|source| source.lines().any(|line| line.trim_start().starts_with(member)))
}

#[test]
fn every_unit_is_found_whole_under_its_name() {
    assert!(packages().is_sorted());
    for (package, stubs) in PACKAGES {
        let package_line = format!("package {package};");
        let unit_count = stubs.lines().filter(|&line| line == package_line).count();
        assert_eq!(classes_in(package).count(), unit_count, "{package}");
        assert!(classes_in(package).is_sorted(), "{package}");
        for class in classes_in(package) {
            let source = class_source(package, class).unwrap_or_default();
            assert!(source.starts_with(&package_line) && source.ends_with("\n}"), "{class}");
            assert_eq!(source.matches(&package_line).count(), 1, "{class}");
            assert!(source.is_ascii(), "{class}");
        }
    }
}

#[test]
fn only_public_top_level_classes_of_java_packages_are_found() {
    assert!(has_package("java.util.concurrent"));
    for package in ["", "java", "java.awt", "javax.crypto", "jdk.internal.misc"] {
        assert!(!has_package(package), "{package}");
        assert_eq!(classes_in(package).count(), 0);
    }
    assert!(class_source("java.util", "Map").is_some());
    assert_eq!(class_source("java.util", "Entry"), None);
    assert_eq!(class_source("java.util", "map"), None);
    assert_eq!(class_source("java.lang", "AbstractStringBuilder"), None);
}

#[test]
fn signatures_are_erased() {
    assert!(declares("java.util", "List", "public abstract Object get(int "));
    assert!(declares("java.util", "Arrays", "public static List asList(Object... "));
    assert!(declares("java.util", "Map", "public static java.util.Map.Entry entry("));
}

#[test]
fn constants_have_exact_values() {
    let constant =
        |class, text| declares("java.lang", class, &format!("public static final {text}"));
    assert!(constant("Long", "long MIN_VALUE = -9223372036854775808L;"));
    assert!(constant("Byte", "byte MIN_VALUE = -128;"));
    assert!(constant("Double", "double NaN = 0.0 / 0.0;"));
    assert!(constant("Float", "float NEGATIVE_INFINITY = -1.0f / 0.0f;"));
    assert!(constant("Character", r"char MAX_VALUE = '\uffff';"));
    assert!(constant("System", "java.io.PrintStream out;"));
}

#[test]
fn members_of_hidden_supertypes_are_folded_in() {
    assert!(declares("java.lang", "StringBuilder", "public void setLength(int "));
    assert!(declares("java.util.zip", "ZipFile", "public static final int CENHDR = 46;"));
}

#[test]
fn overrides_that_erasure_loses_have_bridges() {
    assert!(declares("java.lang", "String", "@Bridge public int compareTo(Object "));
    let concurrent = |class, member| declares("java.util.concurrent", class, member);
    assert!(concurrent("Delayed", "public abstract int compareTo(Delayed "));
    assert!(concurrent("Delayed", "@Bridge public default int compareTo(Object "));
    assert!(concurrent("TimeUnit", "public final int compareTo(TimeUnit "));
    assert!(concurrent("TimeUnit", "@Bridge public final int compareTo(Enum "));
    assert!(concurrent("TimeUnit", "@Bridge public final int compareTo(Object "));
}

#[test]
fn a_raw_type_has_bridges_only_where_javac_refuses_the_call() {
    assert!(declares("java.lang", "Enum", "public final int compareTo(Object "));
    assert!(declares("java.util.concurrent", "DelayQueue", "@Bridge public boolean offer(Object "));
    assert!(!declares("java.util", "EnumMap", "@Bridge"));
}
