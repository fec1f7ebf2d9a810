//! The built-in library.

use slc_classfile::class::{Attribute, ClassFile, Constant, Member};
use slc_classfile::signature::{ClassSignature, JavaType, MethodSignature};
use slc_classfile::{ClassPath, Release, Visibility};

use crate::support::release;

fn read(number: u8, package: &str, name: &str) -> Vec<u8> {
    ClassPath::built_in(release(number)).find(package, name).unwrap().read().unwrap()
}

fn member<'a>(class: &'a [u8], name: &str) -> Option<Member<'a>> {
    let class = ClassFile::parse(class).unwrap();
    let mut members = class.fields().unwrap().into_iter().chain(class.methods().unwrap());
    members.find(|member| member.name == name)
}

#[test]
fn a_release_has_only_its_own_classes_and_members() {
    let releases_with = |package, name| -> Vec<u8> {
        let has = |&release: &Release| ClassPath::built_in(release).find(package, name).is_some();
        Release::all().filter(has).map(Release::number).collect()
    };
    assert_eq!(releases_with("java.lang", "Object"), Vec::from_iter(8..=25));
    assert_eq!(releases_with("java.util", "SequencedMap"), [21, 22, 23, 24, 25]);
    assert_eq!(releases_with("javax.xml.bind", "JAXB"), [8, 9, 10]);
    assert_eq!(releases_with("java.util", "list"), []);
    assert!(member(&read(10, "java.lang", "String"), "isBlank").is_none());
    assert!(member(&read(11, "java.lang", "String"), "isBlank").is_some());
}

#[test]
fn members_have_signatures_constants_names_and_deprecation() {
    let map = read(25, "java.util", "Map");
    let put = member(&map, "put").unwrap();
    assert_eq!(put.signature().unwrap(), "(TK;TV;)TV;");
    let Some(Attribute::MethodParameters(parameters)) = put.attributes.last() else { panic!() };
    let names: Vec<_> = parameters.iter().map(|parameter| parameter.name.unwrap()).collect();
    assert_eq!(names, ["key", "value"]);

    let long = read(8, "java.lang", "Long");
    let value = Attribute::ConstantValue(Constant::Long(i64::MIN));
    assert!(member(&long, "MIN_VALUE").unwrap().attributes.contains(&value));
    let date = read(8, "java.util", "Date");
    assert!(member(&date, "getYear").unwrap().attributes.contains(&Attribute::Deprecated));
}

#[test]
fn packages_know_their_modules() {
    let home = |number, package| {
        let class_path = ClassPath::built_in(release(number));
        let found = class_path.package(package)?;
        Some((found.platform_module.unwrap_or_default().to_owned(), found.visibility))
    };
    assert_eq!(home(25, "javax.swing"), Some(("java.desktop".into(), Visibility::Visible)));
    assert_eq!(home(8, "javax.swing"), Some((String::new(), Visibility::Visible)));
    assert_eq!(home(9, "javax.xml.bind"), Some(("java.xml.bind".into(), Visibility::NotResolved)));
    assert_eq!(home(25, "jdk.internal.event"), Some(("java.base".into(), Visibility::NotExported)));
    assert_eq!(home(25, "java"), None);

    let latest = ClassPath::built_in(Release::LATEST);
    assert!(latest.has_subpackages("java") && latest.has_subpackages("java.util"));
    assert!(!latest.has_subpackages("jav") && !latest.has_subpackages("java.util.zip"));
    let sql = latest.module("java.sql").unwrap();
    assert!(sql.requires.iter().any(|each| each.module == "java.xml" && each.is_transitive));
    assert!(sql.exports.iter().any(|each| each.package == "javax.sql"));
    assert!(latest.platform_modules().contains(&"java.se".to_owned()));
    assert!(ClassPath::built_in(Release::OLDEST).platform_modules().is_empty());
}

#[test]
fn every_class_of_the_oldest_and_the_latest_release_parses() {
    for class_path in [Release::OLDEST, Release::LATEST].map(ClassPath::built_in) {
        let mut count = 0;
        for package in class_path.packages() {
            for name in class_path.classes(&package) {
                let bytes = class_path.find(&package, &name).unwrap().read().unwrap();
                let class = ClassFile::parse(&bytes).unwrap();
                assert_eq!(
                    class.header.name.to_str().replace('/', "."),
                    format!("{package}.{name}")
                );
                if let Some(signature) = class.header.signature() {
                    ClassSignature::parse(&signature.to_str()).unwrap();
                }
                let ty = |member: &Member<'_>| {
                    member.signature().unwrap_or(member.descriptor).to_str().into_owned()
                };
                for field in class.fields().unwrap() {
                    JavaType::parse(&ty(&field)).unwrap();
                }
                for method in class.methods().unwrap() {
                    MethodSignature::parse(&ty(&method)).unwrap();
                }
                count += 1;
            }
        }
        assert!(count > 4000, "{count}");
    }
}
