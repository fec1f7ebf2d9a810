package oracle;

import java.io.IOException;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/** A file manager that holds only {@code java.base}, and remembers its listings between compilations. */
final class JavaBase extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private record Query(Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) {}

    private final Location module;
    private final Map<Query, Iterable<JavaFileObject>> listings = new HashMap<>();
    private final Map<JavaFileObject, String> binaryNames = new IdentityHashMap<>();

    JavaBase(StandardJavaFileManager standard) throws IOException {
        super(standard);
        standard.setLocation(StandardLocation.CLASS_PATH, List.of());
        standard.setLocation(StandardLocation.SOURCE_PATH, List.of());
        module = standard.getLocationForModule(StandardLocation.SYSTEM_MODULES, "java.base");
    }

    @Override
    public Iterable<Set<Location>> listLocationsForModules(Location location) {
        return location == StandardLocation.SYSTEM_MODULES ? List.of(Set.of(module)) : List.of();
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
