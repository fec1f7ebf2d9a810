//! Bodies that are assembled, written and listed again.

use slc_classfile::Op;
use slc_classfile::class::{AccessFlags, ListedCode, Listing};
use slc_classfile::write::{
    Assembler, Attributes, ClassWriter, DebugInfo, Loadable, MemberRef, Pool, WriteError,
};

fn assemble(emit: impl FnOnce(&mut Assembler<'_>)) -> Result<ListedCode, WriteError> {
    let (mut class, mut attributes) = (ClassWriter::default(), Attributes::default());
    let mut body = Assembler::new(&mut class.pool);
    emit(&mut body);
    let code = body.finish(DebugInfo { lines: true, variables: true })?;
    attributes.code(&mut class.pool, &code);
    class.method(AccessFlags::STATIC, "f", "(I)V", &attributes);
    let bytes = class.finish(69, AccessFlags::SUPER, "A", None, &[""; 0], Attributes::default())?;
    Ok(Listing::new(&bytes).unwrap().members.remove(0).code.unwrap())
}

fn text(code: &ListedCode) -> String {
    code.instructions.iter().map(ToString::to_string).collect::<Vec<_>>().join("; ")
}

fn table(code: &ListedCode, name: &str) -> String {
    code.attributes.iter().find(|it| it.name == name).map_or(String::new(), |it| it.rows.join("; "))
}

#[test]
fn a_join_keeps_the_variables_that_every_path_assigns() {
    let code = assemble(|body| {
        let flag = body.parameter("I");
        let (once, twice) = (body.declare("J"), body.declare("Ljava/lang/String;"));
        body.describe(twice, "twice", "Ljava/lang/String;", None);
        let (otherwise, end) = (body.label(), body.label());
        body.line(7);
        body.load(flag);
        body.jump(Op::ifeq, otherwise);
        body.constant(Loadable::Utf16(&[0, 0xD800]));
        body.store(twice);
        body.constant(Loadable::Long(1));
        body.store(once);
        body.jump(Op::goto, end);
        body.bind(otherwise);
        body.line(9);
        body.op(Op::aconst_null);
        body.store(twice);
        body.bind(end);
        body.op(Op::r#return);
    })
    .unwrap();
    let expected = r#"iload_0; ifeq @7; ldc "\0\u{d800}"; astore_3; lconst_1; lstore_1; goto @9; aconst_null; astore_3; return"#;
    assert_eq!(text(&code), expected);
    assert_eq!(table(&code, "StackMapTable"), "@7 same; @9 append top top java/lang/String");
    let ranges = "@4..@7 twice Ljava/lang/String; 3; @9..@10 twice Ljava/lang/String; 3";
    assert_eq!(table(&code, "LocalVariableTable"), ranges);
    assert_eq!([6, 7].map(|at| code.instructions[at].line), [Some(7), Some(9)]);
    assert_eq!((code.max_stack, code.max_locals), (2, 4));
}

#[test]
fn jumps_are_threaded_and_what_nothing_reaches_is_dropped() {
    let code = assemble(|body| {
        let flag = body.parameter("I");
        let (head, skip, end) = (body.loop_head(), body.label(), body.label());
        body.load(flag);
        body.jump(Op::ifne, end);
        body.load(flag);
        body.jump(Op::ifeq, skip);
        body.increment(flag, 200);
        body.bind(skip);
        body.jump(Op::goto, head);
        body.int(1000);
        body.bind(end);
        body.increment(flag, -1);
        let next = body.label();
        body.jump(Op::goto, next);
        body.bind(next);
        body.op(Op::r#return);
    })
    .unwrap();
    assert_eq!(
        text(&code),
        "iload_0; ifne @6; iload_0; ifeq @0; iinc 0 200; goto @0; iinc 0 -1; return"
    );
    assert_eq!(table(&code, "StackMapTable"), "@0 same; @6 same");
}

#[test]
fn an_object_is_uninitialised_until_its_constructor_is_called() {
    let code = assemble(|body| {
        let flag = body.parameter("I");
        body.class_op(Op::new, "B");
        body.op(Op::dup);
        for _ in 0..2 {
            let next = body.label();
            body.load(flag);
            body.jump(Op::ifeq, next);
            body.bind(next);
            if body.stack().len() == 2 {
                body.invoke(
                    Op::invokespecial,
                    MemberRef {
                        owner: "B",
                        name: "<init>",
                        descriptor: "()V",
                        in_interface: false,
                    },
                );
            }
        }
        body.op(Op::athrow);
    })
    .unwrap();
    let frames = "@4 full [int] [uninitialized @0, uninitialized @0]; @7 stack B";
    assert_eq!(table(&code, "StackMapTable"), frames);
}

#[test]
fn a_switch_is_a_table_only_where_its_cases_are_dense() {
    let switch = |keys: &[i32]| {
        let code = assemble(|body| {
            let (key, case, default) = (body.parameter("I"), body.label(), body.label());
            body.load(key);
            body.switch(&keys.iter().map(|&key| (key, case)).collect::<Vec<_>>(), default);
            for label in [case, default] {
                body.bind(label);
                body.op(Op::r#return);
            }
        });
        code.unwrap().instructions[1].to_string()
    };
    assert_eq!(switch(&[4, 1, 2]), "tableswitch 1: @2, 2: @2, 3: @3, 4: @2, default: @3");
    assert_eq!(switch(&[2, 1]), "lookupswitch 1: @2, 2: @2, default: @3");
    assert!(switch(&[i32::MIN, 0, i32::MAX]).starts_with("lookupswitch"));
}

#[test]
fn long_jumps_become_wide_and_too_much_code_is_an_error() {
    let skip = |length: usize| {
        assemble(|body| {
            let (flag, end) = (body.parameter("I"), body.label());
            body.load(flag);
            body.jump(Op::ifeq, end);
            (0..length).for_each(|_| body.op(Op::nop));
            body.bind(end);
            body.op(Op::r#return);
        })
    };
    assert!(text(&skip(32_764).unwrap()).starts_with("iload_0; ifeq @32766; nop"));
    let wide = skip(32_765).unwrap();
    assert!(text(&wide).starts_with("iload_0; ifne @3; goto_w @32768; nop"));
    assert_eq!(table(&wide, "StackMapTable"), "@3 same; @32768 same");
    assert_eq!(skip(65_526), Err(WriteError::CodeTooLarge));
}

#[test]
fn code_that_would_not_verify_is_refused() {
    let unassigned = assemble(|body| {
        let local = body.declare("I");
        body.load(local);
        body.op(Op::ireturn);
    });
    assert!(matches!(unassigned, Err(WriteError::Unverifiable(_))));
    assert!(matches!(assemble(|body| body.int(1)), Err(WriteError::Unverifiable(_))));
}

#[test]
fn the_pool_keeps_the_first_limit_that_is_passed() {
    let mut pool = Pool::default();
    pool.utf8(&"\u{800}".repeat(21_845));
    (0..65_533).for_each(|value| _ = pool.constant(Loadable::Integer(value)));
    assert_eq!((pool.constant(Loadable::Integer(0)), pool.error()), (2, None));
    pool.constant(Loadable::Integer(-1));
    assert_eq!(pool.error(), Some(WriteError::TooManyConstants));
    let mut pool = Pool::default();
    pool.utf8(&"\0".repeat(32_768));
    assert_eq!(pool.error(), Some(WriteError::StringTooLong));
}
