package oracle;

import com.sun.source.tree.ClassTree;
import com.sun.source.tree.ExpressionTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.VariableTree;
import com.sun.source.util.TreeScanner;
import com.sun.tools.javac.code.Flags;
import com.sun.tools.javac.code.Symbol;
import com.sun.tools.javac.code.Type;
import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.TreeInfo;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ElementKind;
import oracle.Protocol.Expression;
import oracle.Protocol.FileFacts;
import oracle.Protocol.Link;
import oracle.Protocol.Place;
import oracle.Protocol.Variable;

/** Lists the names, expressions and lambda parameters written in one typed file. */
final class UseScanner extends TreeScanner<Void, Tree> {
    private static final Set<String> KEYWORD_VARIABLES = Set.of("this", "super", "class");

    private final List<Link> links = new ArrayList<>();
    private final List<Expression> expressions = new ArrayList<>();
    private final List<Variable> lambdaParameters = new ArrayList<>();
    private final SourceFile file;
    private final Declarations declarations;
    private final TypeNames names;
    /** The declarators of {@code T a, b;} share one type tree. */
    private final Set<Tree> seen = new HashSet<>();

    UseScanner(SourceFile file, Declarations declarations, TypeNames names) {
        this.file = file;
        this.declarations = declarations;
        this.names = names;
    }

    FileFacts read() {
        scan(file.unit(), null);
        return new FileFacts(file.path(), links, expressions, lambdaParameters);
    }

    @Override
    public Void scan(Tree node, Tree parent) {
        if (!(node instanceof JCTree tree) || !seen.add(node)) {
            return null;
        }
        super.scan(node, node);
        if (ExpressionTree.class.isAssignableFrom(node.getKind().asInterface()) && file.isWritten(tree)) {
            addLinks(tree);
            if (isValue(tree, parent)) {
                expressions.add(new Expression(file.start(tree), file.end(tree), tree.getKind().name(), names.of(typeOf(tree))));
            }
        }
        return null;
    }

    @Override
    public Void visitClass(ClassTree node, Tree parent) {
        // javac copies the type after `new` into an anonymous class's header.
        return node.getSimpleName().isEmpty() ? scan(node.getMembers(), node) : super.visitClass(node, parent);
    }

    @Override
    public Void visitMethod(MethodTree node, Tree parent) {
        boolean isGenerated = (((JCTree.JCMethodDecl) node).sym.flags() & Flags.GENERATEDCONSTR) != 0;
        return isGenerated ? null : super.visitMethod(node, parent);
    }

    @Override
    public Void visitVariable(VariableTree node, Tree parent) {
        JCTree.JCVariableDecl variable = (JCTree.JCVariableDecl) node;
        // javac puts the type that it inferred where the `var` was.
        if (variable.declaredUsingVar()) {
            seen.add(node.getType());
        }
        // The `this` of a receiver parameter is no expression.
        seen.add(variable.nameexpr);
        if (variable.sym.getKind() == ElementKind.ENUM_CONSTANT && variable.init instanceof JCTree.JCNewClass creation) {
            // The creation of a constant starts at its name, which is a declaration and so has no link.
            seen.addAll(List.of(creation, variable.vartype));
            expressions.add(new Expression(file.name(variable), file.end(variable), creation.getKind().name(), names.of(creation.type)));
            scan(creation.args, creation);
            scan(creation.def, creation);
        }
        return super.visitVariable(node, parent);
    }

    @Override
    public Void visitLambdaExpression(LambdaExpressionTree node, Tree parent) {
        for (JCTree.JCVariableDecl parameter : ((JCTree.JCLambda) node).params) {
            lambdaParameters.add(new Variable(file.name(parameter), names.of(parameter.sym.type)));
        }
        return super.visitLambdaExpression(node, parent);
    }

    private void addLinks(JCTree tree) {
        if (tree instanceof JCTree.JCNewClass creation) {
            JCTree name = TreeInfo.typeIn(creation.clazz instanceof JCTree.JCTypeApply generic ? generic.clazz : creation.clazz);
            if (!name.type.isInterface()) {
                addLink(name, calledConstructor(creation));
            }
        } else if (tree instanceof JCTree.JCMemberReference reference) {
            addLink(tree, reference.sym.baseSymbol());
        } else if (isName(tree) && TreeInfo.symbol(tree) != null) {
            Symbol symbol = TreeInfo.symbol(tree).baseSymbol();
            if (!KEYWORD_VARIABLES.contains(symbol.name.toString())) {
                addLink(tree, symbol);
            }
        }
    }

    private static Symbol calledConstructor(JCTree.JCNewClass creation) {
        if (creation.def == null) {
            return creation.constructor.baseSymbol();
        }
        JCTree made = creation.def.defs.stream().filter(TreeInfo::isConstructor).findFirst().orElseThrow();
        return TreeInfo.symbol(TreeInfo.findConstructorCall((JCTree.JCMethodDecl) made).meth).baseSymbol();
    }

    private void addLink(JCTree name, Symbol symbol) {
        String kind = switch (symbol.getKind()) {
            case LOCAL_VARIABLE, EXCEPTION_PARAMETER, RESOURCE_VARIABLE, BINDING_VARIABLE -> "local";
            case PARAMETER -> "parameter";
            case FIELD, ENUM_CONSTANT -> "field";
            case METHOD -> "method";
            case CONSTRUCTOR -> "constructor";
            case PACKAGE -> "package";
            case TYPE_PARAMETER -> "type_variable";
            default -> "type";
        };
        Place target = declarations.of(symbol);
        links.add(new Link(file.name(name), kind, target, target == null ? names.of(symbol) : null));
    }

    /** A call that is an argument is left with the upper bound of a capture that its method returns. */
    private static Type typeOf(JCTree tree) {
        if (TreeInfo.skipParens(tree) instanceof JCTree.JCMethodInvocation call
                && call.meth.type.getReturnType() instanceof Type.CapturedType result) {
            return result;
        }
        return tree.type;
    }

    private static boolean isName(JCTree tree) {
        return tree instanceof JCTree.JCIdent || tree instanceof JCTree.JCFieldAccess;
    }

    private static boolean isValue(JCTree tree, Tree parent) {
        if (isName(tree)) {
            return TreeInfo.symbol(tree) instanceof Symbol.VarSymbol;
        }
        boolean isPartOfParent = switch (parent.getKind()) {
            case IF, WHILE_LOOP, DO_WHILE_LOOP, SWITCH, SWITCH_EXPRESSION, SYNCHRONIZED -> tree instanceof JCTree.JCParens;
            // To javac, `name = value` in an annotation is an assignment.
            case ANNOTATION, TYPE_ANNOTATION -> tree instanceof JCTree.JCAssign;
            default -> false;
        };
        return tree.type != null && !isPartOfParent && !(tree instanceof JCTree.JCAnnotatedType);
    }
}
