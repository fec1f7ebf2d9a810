package oracle;

import com.sun.tools.javac.tree.JCTree;
import com.sun.tools.javac.tree.JCTree.JCClassDecl;
import com.sun.tools.javac.tree.JCTree.JCCompilationUnit;
import com.sun.tools.javac.tree.JCTree.JCFieldAccess;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.tools.Diagnostic;
import oracle.Protocol.Position;

/** A parsed file, and the positions of its trees. */
record SourceFile(JCCompilationUnit unit, String text) {
    private static final Pattern KEYWORD_AND_TRIVIA = Pattern.compile("\\w+(?:\\s+|/\\*(?s:.*?)\\*/|//[^\\r\\n]*)*");

    static SourceFile of(JCCompilationUnit unit) {
        try {
            return new SourceFile(unit, unit.getSourceFile().getCharContent(true).toString());
        } catch (IOException exception) {
            throw new UncheckedIOException(exception);
        }
    }

    String path() {
        return unit.getSourceFile().getName();
    }

    /** False for a tree that javac made, such as an implicit {@code super()}. */
    boolean isWritten(JCTree tree) {
        return endOffset(tree) != Diagnostic.NOPOS;
    }

    Position start(JCTree tree) {
        return position(tree.getStartPosition());
    }

    Position end(JCTree tree) {
        return position(endOffset(tree));
    }

    /** Where the name of a declaration, an identifier or a member access starts. */
    Position name(JCTree tree) {
        if (tree instanceof JCFieldAccess access) {
            return position(endOffset(tree) - access.name.toString().length());
        }
        if (tree instanceof JCClassDecl declaration && !declaration.name.isEmpty()) {
            // javac places a class at its keyword.
            Matcher matcher = KEYWORD_AND_TRIVIA.matcher(text).region(tree.pos, text.length());
            return position(matcher.lookingAt() ? matcher.end() : tree.pos);
        }
        return position(tree.pos);
    }

    private int endOffset(JCTree tree) {
        return tree.getEndPosition(unit.endPositions);
    }

    private Position position(int offset) {
        int line = unit.getLineMap().getLineNumber(offset);
        return new Position(path(), line, text.codePointCount(unit.getLineMap().getStartPosition(line), offset) + 1);
    }
}
