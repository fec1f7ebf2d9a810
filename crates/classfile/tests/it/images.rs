//! Reading the platform from a JDK.

use slc_classfile::{
    ClassPath, Error, ErrorKind, ModuleDescriptor, Options, PackageGrant, Visibility,
};

use crate::support::{Scratch, compress, contents, damage, jar, module_info};

fn open(scratch: &Scratch) -> (ClassPath, Vec<Error>) {
    ClassPath::open(&Options { jdk: Some(scratch.path("jdk")), ..Options::default() })
}

/// An image of the module `m`, which exports `p` and conceals `p.hidden`. `p.Zipped` is compressed.
fn image(encode: fn(u32) -> [u8; 4]) -> Vec<u8> {
    let exports = vec![PackageGrant { package: "p".into(), to: Vec::new() }];
    let descriptor =
        module_info(ModuleDescriptor { name: "m".into(), exports, ..Default::default() });
    let classes: [(_, _, &[u8]); 5] = [
        ("java/lang", "Object", b""),
        ("", "module-info", &descriptor),
        ("p", "A", b"a"),
        ("p", "Zipped", b"zipped"),
        ("p/hidden", "B", b"b"),
    ];
    let (mut offsets, mut locations, mut strings, mut resources) = (vec![], vec![], vec![], vec![]);
    strings.extend(b"\0m\0class\0");
    for (folder, name, bytes) in classes {
        offsets.extend(encode(locations.len() as u32));
        let is_zipped = name == "Zipped";
        let stored = if is_zipped { &[vec![0; 29], compress(bytes, 15)].concat() } else { bytes };
        let (folder_at, name_at) = (strings.len(), strings.len() + folder.len() + 1);
        strings.extend(format!("{folder}\0{name}\0").bytes());
        let compressed_size = if is_zipped { stored.len() } else { 0 };
        let values = [1, folder_at, name_at, 3, resources.len(), compressed_size, bytes.len()];
        for (kind, value) in (1..).zip(values) {
            locations.extend([kind << 3 | 1, (value >> 8) as u8, value as u8]);
        }
        locations.push(0);
        resources.extend(stored);
    }
    let header = [0xCAFE_DADA, 0x1_0000, 0, 5, 5, locations.len() as u32, strings.len() as u32];
    [header.map(encode).concat(), vec![0; 20], offsets, locations, strings, resources].concat()
}

#[test]
fn an_image_of_either_byte_order_replaces_the_built_in_library() {
    for encode in [u32::to_le_bytes, u32::to_be_bytes] {
        let scratch = Scratch::new();
        scratch.write("jdk/lib/modules", &image(encode));
        let (jdk, errors) = open(&scratch);
        assert_eq!(errors, []);
        assert_eq!(jdk.packages(), ["java.lang", "p", "p.hidden"]);
        assert_eq!(jdk.platform_modules(), ["m"]);
        assert_eq!(["A", "Zipped"].map(|name| contents(&jdk, "p", name).unwrap()), ["a", "zipped"]);
        assert_eq!(jdk.module_of("p"), Some("m"));
        assert_eq!(jdk.package("p.hidden").unwrap().visibility, Visibility::NotExported);
    }
}

#[test]
fn jdk_8_has_jars() {
    let scratch = Scratch::new();
    scratch.write("jdk/jre/lib/rt.jar", &jar(&[("java/lang/Object.class", "")]));
    scratch.write("jdk/jre/lib/jce.jar", &jar(&[("javax/crypto/Mac.class", "")]));
    scratch.write("jdk/jre/lib/ext/nashorn.jar", &jar(&[("jdk/nashorn/A.class", "")]));
    assert_eq!(open(&scratch).0.packages(), ["java.lang", "javax.crypto", "jdk.nashorn"]);
}

#[test]
fn a_bad_jdk_gives_one_error_and_the_built_in_library() {
    let scratch = Scratch::new();
    let fault = || {
        let (class_path, errors) = open(&scratch);
        assert!(class_path.find("java.lang", "Object").is_some());
        let [error] = errors.try_into().unwrap();
        (error.path, error.kind)
    };
    assert_eq!(fault(), (scratch.path("jdk"), ErrorKind::Missing));
    scratch.write("jdk/release", b"");
    assert_eq!(fault(), (scratch.path("jdk"), ErrorKind::NotAJdk));
    let whole = image(u32::to_le_bytes);
    scratch.write("jdk/lib/modules", &whole[..whole.len() - 1]);
    assert_eq!(fault(), (scratch.path("jdk/lib/modules"), ErrorKind::Corrupt("it ends too soon")));
    scratch.write("jdk/lib/modules", &[&whole[..28], &vec![0; whole.len()]].concat());
    assert_eq!(fault().1, ErrorKind::Corrupt("it has no class `java.lang.Object`"));
    scratch.write("jdk/lib/modules", &[&whole[..6], &[2], &whole[7..]].concat());
    assert_eq!(fault().1, ErrorKind::Unsupported("a later version of the image format"));
}

#[test]
fn no_damage_to_an_image_panics() {
    let (scratch, whole) = (Scratch::new(), image(u32::to_le_bytes));
    let mut random = fastrand::Rng::with_seed(3);
    let is_readable = |_: &u32| {
        scratch.write("jdk/lib/modules", &damage(&whole, &mut random));
        open(&scratch).0.find("p", "Zipped").is_some_and(|class| class.read().is_ok())
    };
    assert!((1..2000).contains(&(0..2000).filter(is_readable).count()));
}
