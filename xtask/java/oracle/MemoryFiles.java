package oracle;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import javax.tools.FileObject;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.SimpleJavaFileObject;
import javax.tools.StandardLocation;

/** One request's sources and class files, all in memory. */
final class MemoryFiles extends ForwardingJavaFileManager<Libraries> {
    /** The class files that javac wrote, by package. */
    final Map<String, List<Compiled>> generated = new TreeMap<>();

    private final Map<String, String> sources;
    private final Map<String, List<Compiled>> built;

    /** Of the classes that are {@code built} already, those of {@code sources} are hidden. */
    MemoryFiles(Libraries libraries, Map<String, String> sources, Map<String, List<Compiled>> built) {
        super(libraries);
        this.sources = sources;
        this.built = built;
    }

    List<Source> sources() {
        return sources.entrySet().stream().map(file -> new Source(file.getKey(), file.getValue())).toList();
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
            throws IOException {
        Iterable<JavaFileObject> inLibraries = super.list(location, packageName, kinds, recurse);
        if (location != fileManager.home || !kinds.contains(JavaFileObject.Kind.CLASS)) {
            return inLibraries;
        }
        List<JavaFileObject> all = new ArrayList<>();
        built.getOrDefault(packageName, List.of()).stream().filter(file -> !sources.containsKey(file.source)).forEach(all::add);
        inLibraries.forEach(all::add);
        return all;
    }

    @Override
    public Location getLocationForModule(Location location, JavaFileObject file) throws IOException {
        if (file instanceof Source) {
            return location == StandardLocation.PATCH_MODULE_PATH ? fileManager.home : null;
        }
        return super.getLocationForModule(location, file);
    }

    @Override
    public boolean contains(Location location, FileObject file) throws IOException {
        return file instanceof Source ? location == fileManager.home : super.contains(location, file);
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof Compiled compiled ? compiled.binaryName : super.inferBinaryName(location, file);
    }

    @Override
    public JavaFileObject getJavaFileForOutput(Location location, String className, JavaFileObject.Kind kind, FileObject sibling) {
        Compiled file = new Compiled(className, sibling.getName());
        String packageName = className.substring(0, Math.max(0, className.lastIndexOf('.')));
        generated.computeIfAbsent(packageName, key -> new ArrayList<>()).add(file);
        return file;
    }

    static final class Source extends SimpleJavaFileObject {
        private final String path;
        private final String text;

        Source(String path, String text) {
            super(uriOf(path), Kind.SOURCE);
            this.path = path;
            this.text = text;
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

    static final class Compiled extends SimpleJavaFileObject {
        final String binaryName;
        /** The path of the file that declares it. */
        final String source;
        final ByteArrayOutputStream bytes = new ByteArrayOutputStream();

        Compiled(String binaryName, String source) {
            super(uriOf(binaryName.replace('.', '/') + Kind.CLASS.extension), Kind.CLASS);
            this.binaryName = binaryName;
            this.source = source;
        }

        @Override
        public OutputStream openOutputStream() {
            return bytes;
        }

        @Override
        public InputStream openInputStream() {
            return new ByteArrayInputStream(bytes.toByteArray());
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
