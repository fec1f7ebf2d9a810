package slc;

import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.project.MavenProject;
import org.codehaus.plexus.util.xml.Xpp3Dom;

/** Reads the configuration of plug-ins. */
class Pom {
    static final String COMPILER = "org.apache.maven.plugins:maven-compiler-plugin";
    static final String HELPER = "org.codehaus.mojo:build-helper-maven-plugin";
    static final String TEMPLATING = "org.codehaus.mojo:templating-maven-plugin";
    static final String SHADE = "org.apache.maven.plugins:maven-shade-plugin";
    static final String TOOLCHAINS = "org.apache.maven.plugins:maven-toolchains-plugin";

    /** The configuration of each execution of a goal by its id, the default one first. */
    static Map<String, Xpp3Dom> executions(MavenProject project, String key, String goal) {
        Map<String, Xpp3Dom> found = new LinkedHashMap<>();
        Plugin plugin = project.getPlugin(key);
        if (plugin != null) {
            plugin.getExecutions().stream()
                    .filter(it -> it.getGoals().contains(goal) && !"none".equals(it.getPhase()))
                    .sorted(Comparator.comparing(it -> !it.getId().equals("default-" + goal)))
                    .forEachOrdered(it -> found.put(it.getId(), configuration(plugin, it)));
        }
        return found;
    }

    static Xpp3Dom configuration(Plugin plugin, PluginExecution run) {
        Object written = run.getConfiguration() != null ? run.getConfiguration() : plugin.getConfiguration();
        return written != null ? (Xpp3Dom) written : new Xpp3Dom("configuration");
    }

    static String value(Xpp3Dom parent, String name) {
        return parent.getChild(name) == null ? null : given(parent.getChild(name).getValue());
    }

    static List<String> values(Xpp3Dom parent, String name) {
        Xpp3Dom[] children = parent.getChild(name) == null ? new Xpp3Dom[0] : parent.getChild(name).getChildren();
        return Arrays.stream(children).map(it -> given(it.getValue())).filter(it -> it != null).collect(Collectors.toList());
    }

    /** A value, unless it is empty or names a property that is not set. */
    static String given(String value) {
        return value == null || value.trim().isEmpty() || value.contains("${") ? null : value.trim();
    }

    static List<Object> absolute(MavenProject project, List<String> paths) {
        return paths.stream().map(it -> project.getBasedir().toPath().resolve(it).normalize()).distinct().collect(Collectors.toList());
    }
}
