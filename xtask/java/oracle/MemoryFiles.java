package oracle;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;
import oracle.Protocol.Request;

/** One request's sources and class files, all in memory. */
final class MemoryFiles extends ForwardingJavaFileManager<JavaBase> {
    private final List<JavaFileObject> compiled = new ArrayList<>();
    private final Map<String, List<JavaFileObject>> sourcePathByPackage = new HashMap<>();
    private final Map<String, ByteArrayOutputStream> generated = new TreeMap<>();

    MemoryFiles(JavaBase javaBase, Request request) {
        super(javaBase);
        Map<String, String> remaining = new TreeMap<>(request.files());
        for (String path : request.compile()) {
            if (remaining.containsKey(path)) {
                compiled.add(new Source(path, remaining.remove(path), null));
            }
        }
        for (String root : request.roots()) {
            String prefix = root.isEmpty() || root.endsWith("/") ? root : root + "/";
            remaining.forEach((path, text) -> {
                if (path.startsWith(prefix) && path.endsWith(".java")) {
                    String name = path.substring(prefix.length(), path.lastIndexOf('.')).replace('/', '.');
                    String packageName = name.substring(0, Math.max(0, name.lastIndexOf('.')));
                    sourcePathByPackage.computeIfAbsent(packageName, key -> new ArrayList<>()).add(new Source(path, text, name));
                }
            });
        }
    }

    List<JavaFileObject> compiled() {
        return compiled;
    }

    /** The class files that javac wrote, sorted by binary name. */
    Map<String, ByteArrayOutputStream> generated() {
        return generated;
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
            throws IOException {
        if (location == StandardLocation.SOURCE_PATH) {
            return sourcePathByPackage.getOrDefault(packageName, List.of());
        }
        return super.list(location, packageName, kinds, recurse);
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof Source source ? source.binaryName : super.inferBinaryName(location, file);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
        return new SimpleJavaFileObject(uriOf(className + kind.extension), kind) {
            @Override
            public OutputStream openOutputStream() {
                return generated.computeIfAbsent(className, key -> new ByteArrayOutputStream());
            }
        };
    }

    private static final class Source extends SimpleJavaFileObject {
        private final String path;
        private final String text;
        private final String binaryName;

        Source(String path, String text, String binaryName) {
            super(uriOf(path), Kind.SOURCE);
            this.path = path;
            this.text = text;
            this.binaryName = binaryName;
        }

        @Override
        public String getName() {
            return path;
        }

        @Override
        public String getCharContent(boolean ignoreEncodingErrors) {
            return text;
        }
    }

    private static URI uriOf(String path) {
        try {
            return new URI("memory", "", "/" + path, null);
        } catch (URISyntaxException exception) {
            throw new IllegalArgumentException(exception);
        }
    }
}
