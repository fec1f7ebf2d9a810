package edits;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import javax.tools.ToolProvider;

/** Compiles texts against jars and against classes in memory. */
final class Javac {
    /** A class file, with its binary name and the path of its source. */
    record Compiled(String name, String source, byte[] bytes) {}

    record Result(String errors, List<Compiled> classes) {}

    private static final int ERRORS_SHOWN = 3;

    private final JavaCompiler compiler = ToolProvider.getSystemJavaCompiler();
    /** One for all runs, so that each jar is opened once. */
    private final StandardJavaFileManager jars = compiler.getStandardFileManager(null, Locale.ROOT, UTF_8);
    private final List<String> options;

    Javac(String release, List<String> classPath) throws IOException {
        jars.setLocationFromPaths(StandardLocation.CLASS_PATH, classPath.stream().map(Path::of).toList());
        options = List.of("--release", release, "-proc:none", "-implicit:none", "-Xlint:none");
    }

    Result compile(Map<String, String> texts, List<Compiled> known) {
        var sources = texts.entrySet().stream().filter(it -> !it.getValue().isEmpty())
                .map(it -> new Source(it.getKey(), it.getValue())).toList();
        var classes = new ArrayList<Compiled>();
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        if (!sources.isEmpty()) {
            compiler.getTask(null, new Files(known, classes), diagnostics, options, null, sources).call();
        }
        var errors = diagnostics.getDiagnostics().stream().filter(it -> it.getKind() == Diagnostic.Kind.ERROR);
        return new Result(errors.limit(ERRORS_SHOWN).map(Object::toString).collect(joining("\n")), classes);
    }

    /** Finds the methods of a text. One that does not parse has none. */
    Methods parse(String path, String text) {
        var errors = new DiagnosticCollector<JavaFileObject>();
        var task = (JavacTask) compiler.getTask(null, jars, errors, List.of("-proc:none"), null, List.of(new Source(path, text)));
        var positions = Trees.instance(task).getSourcePositions();
        var found = new ArrayList<Methods.Method>();
        try {
            var unit = task.parse().iterator().next();
            new TreeScanner<Void, Void>() {
                @Override
                public Void visitMethod(MethodTree method, Void unused) {
                    // A constructor may need its call of another.
                    if (method.getBody() != null && method.getReturnType() != null) {
                        found.add(new Methods.Method(
                                (int) positions.getStartPosition(unit, method),
                                (int) positions.getStartPosition(unit, method.getBody()),
                                (int) positions.getEndPosition(unit, method)));
                    }
                    return null;
                }
            }.scan(unit, null);
        } catch (IOException cause) {
            throw new UncheckedIOException(cause);
        }
        return new Methods(text, errors.getDiagnostics().isEmpty() ? found : List.of());
    }

    private static final class Source extends SimpleJavaFileObject {
        final String path;
        final String text;

        Source(String path, String text) {
            super(Path.of(path).toUri(), Kind.SOURCE);
            this.path = path;
            this.text = text;
        }

        @Override
        public CharSequence getCharContent(boolean ignoresErrors) {
            return text;
        }
    }

    private static class ClassObject extends SimpleJavaFileObject {
        final String name;
        final byte[] bytes;

        ClassObject(String name, byte[] bytes) {
            super(URI.create("memory:/" + name.replace('.', '/') + Kind.CLASS.extension), Kind.CLASS);
            this.name = name;
            this.bytes = bytes;
        }

        @Override
        public InputStream openInputStream() {
            return new ByteArrayInputStream(bytes);
        }
    }

    private final class Files extends ForwardingJavaFileManager<JavaFileManager> {
        private final List<Compiled> known;
        private final List<Compiled> written;

        Files(List<Compiled> known, List<Compiled> written) {
            super(jars);
            this.known = known;
            this.written = written;
        }

        @Override
        public Iterable<JavaFileObject> list(Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurses)
                throws IOException {
            var found = new ArrayList<JavaFileObject>();
            for (var it : location == StandardLocation.CLASS_PATH ? known : List.<Compiled>of()) {
                if (Math.max(it.name().lastIndexOf('.'), 0) == packageName.length() && it.name().startsWith(packageName)) {
                    found.add(new ClassObject(it.name(), it.bytes()));
                }
            }
            super.list(location, packageName, kinds, recurses).forEach(found::add);
            return found;
        }

        @Override
        public String inferBinaryName(Location location, JavaFileObject file) {
            return file instanceof ClassObject it ? it.name : super.inferBinaryName(location, file);
        }

        @Override
        public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject source) {
            return new ClassObject(name, null) {
                @Override
                public OutputStream openOutputStream() {
                    return new ByteArrayOutputStream() {
                        @Override
                        public void close() {
                            written.add(new Compiled(name, ((Source) source).path, toByteArray()));
                        }
                    };
                }
            };
        }
    }
}
