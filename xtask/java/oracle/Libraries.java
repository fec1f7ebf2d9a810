package oracle;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;
import oracle.Protocol.Setting;

/** A file manager for the JDK and the class path, which remembers its listings between compilations. */
final class Libraries extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private record Query(Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) {}

    /** Where javac looks for the program's own classes: the class path, or the patch of a module. */
    final Location home;

    private final Map<Query, Iterable<JavaFileObject>> listings = new HashMap<>();
    private final Map<JavaFileObject, String> binaryNames = new IdentityHashMap<>();

    Libraries(StandardJavaFileManager standard, Setting setting) throws IOException {
        super(standard);
        standard.setLocationFromPaths(StandardLocation.CLASS_PATH, setting.classPath().stream().map(Path::of).toList());
        if (setting.module() == null) {
            // Without a source path, javac would take the sources in a jar for part of the program.
            standard.setLocation(StandardLocation.SOURCE_PATH, List.of());
            home = StandardLocation.CLASS_PATH;
        } else {
            Path empty = Files.createDirectories(Path.of(setting.scratch(), "patch"));
            standard.handleOption("--patch-module", List.of(setting.module() + "=" + empty).iterator());
            home = standard.getLocationForModule(StandardLocation.PATCH_MODULE_PATH, setting.module());
        }
    }

    @Override
    public Iterable<JavaFileObject> list(Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse)
            throws IOException {
        Query query = new Query(location, packageName, Set.copyOf(kinds), recurse);
        if (!listings.containsKey(query)) {
            listings.put(query, super.list(location, packageName, kinds, recurse));
        }
        return listings.get(query);
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return binaryNames.computeIfAbsent(file, key -> super.inferBinaryName(location, file));
    }
}
