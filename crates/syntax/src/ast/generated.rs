//! Generated from `sl.ungram` by `cargo xtask codegen`. Do not edit.

use super::*;

node_kinds! {
    SourceFile,
    PackageDecl,
    ImportDecl,
    ModuleDecl,
    Modifiers,
    Path,
    RequiresDirective,
    ExportsDirective,
    OpensDirective,
    UsesDirective,
    ProvidesDirective,
    DirectiveTargets,
    ClassDecl,
    EnumConstant,
    VariableDecl,
    MethodDecl,
    ConstructorDecl,
    Initializer,
    Sealed,
    NonSealed,
    Annotation,
    ElementValuePair,
    ClassKeyword,
    TypeParams,
    ParamList,
    ExtendsClause,
    ImplementsClause,
    PermitsClause,
    ClassBody,
    Type,
    ThrowsClause,
    ArgList,
    Declarator,
    Dimension,
    Block,
    ReceiverParam,
    Param,
    RefMarker,
    Var,
    TypeArgs,
    Wildcard,
    TypeParam,
    EmptyStmt,
    ExprStmt,
    IfStmt,
    WhileStmt,
    DoStmt,
    ForStmt,
    ForEachStmt,
    SwitchStmt,
    LabeledStmt,
    BreakStmt,
    ContinueStmt,
    YieldStmt,
    ReturnStmt,
    ThrowStmt,
    TryStmt,
    SynchronizedStmt,
    AssertStmt,
    ErrorStmt,
    ForInit,
    ForUpdate,
    SwitchCase,
    DefaultLabel,
    Guard,
    Resources,
    CatchClause,
    FinallyClause,
    TypePattern,
    RecordPattern,
    MatchAllPattern,
    Literal,
    NameExpr,
    ThisExpr,
    SuperExpr,
    ClassLiteral,
    ParenExpr,
    FieldExpr,
    IndexExpr,
    MethodCall,
    ConstructorCall,
    NewExpr,
    NewArrayExpr,
    ArrayInitializer,
    ListLiteral,
    PrefixExpr,
    PostfixExpr,
    CastExpr,
    BinaryExpr,
    InstanceofExpr,
    ConditionalExpr,
    AssignExpr,
    LambdaExpr,
    MethodRef,
    SwitchExpr,
    AnnotationExpr,
    RefArgument,
    ErrorExpr,
    Skipped,
}

ast_node!(SourceFile {
    package_decl: child(PackageDecl, 0),
    imports: children(ImportDecl),
    module_decl: child(ModuleDecl, 0),
    members: children(Member),
});

ast_node!(PackageDecl {
    modifiers: child(Modifiers, 0),
    path: child(Path, 0),
});

ast_node!(ImportDecl {
    static_token: token("static"),
    module_token: token("ident"),
    path: child(Path, 0),
    star: token("*"),
});

ast_node!(ModuleDecl {
    modifiers: child(Modifiers, 0),
    name: child(Path, 0),
    directives: children(Directive),
    close: token("}"),
});

ast_enum!(Member: ClassDecl, EnumConstant, VariableDecl, MethodDecl, ConstructorDecl, Initializer);

ast_node!(Modifiers {
    sealed: children(Sealed),
    non_sealed: children(NonSealed),
    annotations: children(Annotation),
});

ast_node!(Path {
});

ast_enum!(Directive: RequiresDirective, ExportsDirective, OpensDirective, UsesDirective, ProvidesDirective);

ast_node!(RequiresDirective {
    static_token: token("static"),
    module: child(Path, 0),
});

ast_node!(ExportsDirective {
    package: child(Path, 0),
    directive_targets: child(DirectiveTargets, 0),
});

ast_node!(OpensDirective {
    package: child(Path, 0),
    directive_targets: child(DirectiveTargets, 0),
});

ast_node!(UsesDirective {
    service: child(Path, 0),
});

ast_node!(ProvidesDirective {
    service: child(Path, 0),
    directive_targets: child(DirectiveTargets, 0),
});

ast_node!(DirectiveTargets {
    paths: children(Path),
});

ast_node!(ClassDecl {
    modifiers: child(Modifiers, 0),
    class_keyword: child(ClassKeyword, 0),
    name: token("ident"),
    type_params: child(TypeParams, 0),
    components: child(ParamList, 0),
    extends_clause: child(ExtendsClause, 0),
    implements_clause: child(ImplementsClause, 0),
    permits_clause: child(PermitsClause, 0),
    class_body: child(ClassBody, 0),
});

ast_node!(EnumConstant {
    modifiers: child(Modifiers, 0),
    name: token("ident"),
    arg_list: child(ArgList, 0),
    class_body: child(ClassBody, 0),
});

ast_node!(VariableDecl {
    modifiers: child(Modifiers, 0),
    ty: child(Type, 0),
    declarators: children(Declarator),
});

ast_node!(MethodDecl {
    modifiers: child(Modifiers, 0),
    type_params: child(TypeParams, 0),
    annotations: children(Annotation),
    return_type: child(Type, 0),
    name: token("ident"),
    param_list: child(ParamList, 0),
    dimensions: children(Dimension),
    throws_clause: child(ThrowsClause, 0),
    default_value: child(Expr, 0),
    body: child(Block, 0),
});

ast_node!(ConstructorDecl {
    modifiers: child(Modifiers, 0),
    type_params: child(TypeParams, 0),
    name: token("ident"),
    param_list: child(ParamList, 0),
    throws_clause: child(ThrowsClause, 0),
    body: child(Block, 0),
});

ast_node!(Initializer {
    modifiers: child(Modifiers, 0),
    body: child(Block, 0),
});

ast_node!(Sealed {
});

ast_node!(NonSealed {
});

ast_node!(Annotation {
    path: child(Path, 0),
    elements: children(ElementValuePair),
});

ast_node!(ElementValuePair {
    name: token("ident"),
    value: child(Expr, 0),
});

ast_enum!(Expr: Literal, NameExpr, ThisExpr, SuperExpr, ClassLiteral, ParenExpr, FieldExpr, IndexExpr, MethodCall, ConstructorCall, NewExpr, NewArrayExpr, ArrayInitializer, ListLiteral, PrefixExpr, PostfixExpr, CastExpr, BinaryExpr, InstanceofExpr, ConditionalExpr, AssignExpr, LambdaExpr, MethodRef, SwitchExpr, AnnotationExpr, RefArgument, ErrorExpr);

ast_node!(ClassKeyword {
});

ast_node!(TypeParams {
    params: children(TypeParam),
});

ast_node!(ParamList {
    receiver_param: child(ReceiverParam, 0),
    params: children(Param),
});

ast_node!(ExtendsClause {
    types: children(Type),
});

ast_node!(ImplementsClause {
    types: children(Type),
});

ast_node!(PermitsClause {
    types: children(Type),
});

ast_node!(ClassBody {
    members: children(Member),
    close: token("}"),
});

ast_node!(Type {
    var: child(Var, 0),
    annotations: children(Annotation),
    type_args: children(TypeArgs),
    dimensions: children(Dimension),
});

ast_node!(ThrowsClause {
    types: children(Type),
});

ast_node!(ArgList {
    arguments: children(Expr),
    close: token(")"),
});

ast_node!(Declarator {
    name: token("ident", "_"),
    dimensions: children(Dimension),
    initializer: child(Expr, 0),
});

ast_node!(Dimension {
    annotations: children(Annotation),
    size: child(Expr, 0),
});

ast_node!(Block {
    statements: children(Stmt),
    close: token("}"),
});

ast_node!(ReceiverParam {
    modifiers: child(Modifiers, 0),
    ty: child(Type, 0),
});

ast_node!(Param {
    modifiers: child(Modifiers, 0),
    ref_marker: child(RefMarker, 0),
    ty: child(Type, 0),
    annotations: children(Annotation),
    ellipsis: token("..."),
    declarator: child(Declarator, 0),
});

ast_node!(RefMarker {
});

ast_node!(Var {
});

ast_node!(TypeArgs {
    arguments: children(TypeArg),
});

ast_enum!(TypeArg: Type, Wildcard);

ast_node!(Wildcard {
    annotations: children(Annotation),
    keyword: token("extends", "super"),
    bound: child(Type, 0),
});

ast_node!(TypeParam {
    annotations: children(Annotation),
    name: token("ident"),
    bounds: children(Type),
});

ast_enum!(Stmt: Block, VariableDecl, ClassDecl, EmptyStmt, ExprStmt, IfStmt, WhileStmt, DoStmt, ForStmt, ForEachStmt, SwitchStmt, LabeledStmt, BreakStmt, ContinueStmt, YieldStmt, ReturnStmt, ThrowStmt, TryStmt, SynchronizedStmt, AssertStmt, ErrorStmt);

ast_node!(EmptyStmt {
});

ast_node!(ExprStmt {
    expr: child(Expr, 0),
});

ast_node!(IfStmt {
    condition: child(Expr, 0),
    then_branch: child(Stmt, 0),
    else_branch: child(Stmt, 1),
});

ast_node!(WhileStmt {
    condition: child(Expr, 0),
    body: child(Stmt, 0),
});

ast_node!(DoStmt {
    body: child(Stmt, 0),
    condition: child(Expr, 0),
});

ast_node!(ForStmt {
    for_init: child(ForInit, 0),
    condition: child(Expr, 0),
    for_update: child(ForUpdate, 0),
    body: child(Stmt, 0),
});

ast_node!(ForEachStmt {
    for_init: child(ForInit, 0),
    iterable: child(Expr, 0),
    body: child(Stmt, 0),
});

ast_node!(SwitchStmt {
    selector: child(Expr, 0),
    cases: children(SwitchCase),
    close: token("}"),
});

ast_node!(LabeledStmt {
    label: token("ident"),
    body: child(Stmt, 0),
});

ast_node!(BreakStmt {
    label: token("ident"),
});

ast_node!(ContinueStmt {
    label: token("ident"),
});

ast_node!(YieldStmt {
    keyword: token("ident"),
    value: child(Expr, 0),
});

ast_node!(ReturnStmt {
    value: child(Expr, 0),
});

ast_node!(ThrowStmt {
    value: child(Expr, 0),
});

ast_node!(TryStmt {
    resources: child(Resources, 0),
    body: child(Block, 0),
    catches: children(CatchClause),
    finally_clause: child(FinallyClause, 0),
});

ast_node!(SynchronizedStmt {
    lock: child(Expr, 0),
    body: child(Block, 0),
});

ast_node!(AssertStmt {
    condition: child(Expr, 0),
    message: child(Expr, 1),
});

ast_node!(ErrorStmt {
});

ast_node!(ForInit {
    statements: children(Stmt),
});

ast_node!(ForUpdate {
    statements: children(ExprStmt),
});

ast_node!(SwitchCase {
    constants: children(Expr),
    patterns: children(Pattern),
    default_labels: children(DefaultLabel),
    guard: child(Guard, 0),
    default_token: token("default"),
    arrow: token("->"),
    statements: children(Stmt),
});

ast_enum!(Pattern: TypePattern, RecordPattern, MatchAllPattern);

ast_node!(DefaultLabel {
});

ast_node!(Guard {
    condition: child(Expr, 0),
});

ast_node!(Resources {
    variables: children(VariableDecl),
    expressions: children(Expr),
});

ast_node!(CatchClause {
    modifiers: child(Modifiers, 0),
    types: children(Type),
    declarator: child(Declarator, 0),
    body: child(Block, 0),
});

ast_node!(FinallyClause {
    body: child(Block, 0),
});

ast_node!(TypePattern {
    modifiers: child(Modifiers, 0),
    ty: child(Type, 0),
    declarator: child(Declarator, 0),
});

ast_node!(RecordPattern {
    modifiers: child(Modifiers, 0),
    ty: child(Type, 0),
    components: children(Pattern),
    close: token(")"),
});

ast_node!(MatchAllPattern {
});

ast_node!(Literal {
});

ast_node!(NameExpr {
});

ast_node!(ThisExpr {
    qualifier: child(Type, 0),
});

ast_node!(SuperExpr {
    qualifier: child(Type, 0),
});

ast_node!(ClassLiteral {
    ty: child(Type, 0),
});

ast_node!(ParenExpr {
    inner: child(Expr, 0),
});

ast_node!(FieldExpr {
    receiver: child(Expr, 0),
    name: token("ident"),
});

ast_node!(IndexExpr {
    base: child(Expr, 0),
    open: token("["),
    index: child(Expr, 1),
});

ast_node!(MethodCall {
    receiver: child(Expr, 0),
    type_args: child(TypeArgs, 0),
    name: token("ident"),
    arg_list: child(ArgList, 0),
});

ast_node!(ConstructorCall {
    outer: child(Expr, 0),
    type_args: child(TypeArgs, 0),
    keyword: token("this", "super"),
    arg_list: child(ArgList, 0),
});

ast_node!(NewExpr {
    outer: child(Expr, 0),
    keyword: token("new"),
    type_args: child(TypeArgs, 0),
    ty: child(Type, 0),
    arg_list: child(ArgList, 0),
    class_body: child(ClassBody, 0),
});

ast_node!(NewArrayExpr {
    ty: child(Type, 0),
    dimensions: children(Dimension),
    initializer: child(ArrayInitializer, 0),
});

ast_node!(ArrayInitializer {
    elements: children(Expr),
});

ast_node!(ListLiteral {
    elements: children(Expr),
});

ast_node!(PrefixExpr {
    operand: child(Expr, 0),
});

ast_node!(PostfixExpr {
    operand: child(Expr, 0),
});

ast_node!(CastExpr {
    types: children(Type),
    operand: child(Expr, 0),
});

ast_node!(BinaryExpr {
    left: child(Expr, 0),
    right: child(Expr, 1),
});

ast_node!(InstanceofExpr {
    operand: child(Expr, 0),
    keyword: token("instanceof"),
    ty: child(Type, 0),
    pattern: child(Pattern, 0),
});

ast_node!(ConditionalExpr {
    condition: child(Expr, 0),
    question: token("?"),
    then_value: child(Expr, 1),
    else_value: child(Expr, 2),
});

ast_node!(AssignExpr {
    target: child(Expr, 0),
    value: child(Expr, 1),
});

ast_node!(LambdaExpr {
    param_list: child(ParamList, 0),
    arrow: token("->"),
    block: child(Block, 0),
    value: child(Expr, 0),
});

ast_node!(MethodRef {
    receiver: child(Expr, 0),
    ty: child(Type, 0),
    colons: token("::"),
    type_args: child(TypeArgs, 0),
    name: token("ident", "new"),
});

ast_node!(SwitchExpr {
    selector: child(Expr, 0),
    cases: children(SwitchCase),
    close: token("}"),
});

ast_node!(AnnotationExpr {
    annotation: child(Annotation, 0),
});

ast_node!(RefArgument {
    place: child(Expr, 0),
});

ast_node!(ErrorExpr {
});

ast_node!(Skipped {
});
