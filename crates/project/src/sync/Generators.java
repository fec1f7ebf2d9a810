package slc;

import static slc.Pom.*;

import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.project.MavenProject;

/** Finds the plug-ins that generate sources, and runs none. */
class Generators {
    private final BuildPluginManager plugins;
    private final MavenSession session;

    Generators(BuildPluginManager plugins, MavenSession session) {
        this.plugins = plugins;
        this.session = session;
    }

    static Path generatedRoot(MavenProject project, boolean isTest) {
        return Paths.get(project.getBuild().getDirectory(), isTest ? "generated-test-sources" : "generated-sources");
    }

    /** Where plug-ins may write sources, if any does. */
    List<Object> generatedFolders(MavenProject project, boolean isTest) {
        Set<Object> folders = new LinkedHashSet<>();
        Path root = generatedRoot(project, isTest);
        for (Plugin plugin : project.getBuildPlugins()) {
            boolean isCore = plugin.getGroupId().equals("org.apache.maven.plugins")
                    && !plugin.getArtifactId().equals("maven-antrun-plugin");
            if (isCore || plugin.getKey().equals(HELPER) || plugin.getKey().equals(TEMPLATING)) {
                continue;
            }
            for (PluginExecution run : plugin.getExecutions()) {
                if (generates(project, plugin, run, isTest ? "-test-" : "-")) {
                    folders.add(root);
                    String written = value(configuration(plugin, run), "outputDirectory");
                    Path folder = written == null ? root : project.getBasedir().toPath().resolve(written).normalize();
                    if (folder.toString().startsWith(root.resolveSibling("gen").toString()) && !folder.startsWith(root)) {
                        folders.add(folder);
                    }
                }
            }
        }
        return new ArrayList<>(folders);
    }

    /** Whether it runs in the phase for generating sources, or soon after in a plug-in that is made for that. */
    private boolean generates(MavenProject project, Plugin plugin, PluginExecution run, String infix) {
        String wanted = "generate" + infix + "sources";
        List<String> later = Arrays.asList("process" + infix + "sources", "generate" + infix + "resources");
        if (run.getPhase() != null && !later.contains(run.getPhase())) {
            return run.getPhase().equals(wanted);
        }
        try {
            List<MojoDescriptor> goals = plugins
                    .loadPlugin(plugin, project.getRemotePluginRepositories(), session.getRepositorySession()).getMojos();
            boolean isGenerator = goals.stream().anyMatch(it -> "generate-sources".equals(it.getPhase()));
            return goals.stream().filter(it -> run.getGoals().contains(it.getGoal()))
                    .map(it -> run.getPhase() != null ? run.getPhase() : it.getPhase())
                    .anyMatch(phase -> wanted.equals(phase) || isGenerator && later.contains(phase));
        } catch (Exception cause) {
            // A check needs no plug-in, so one that this Maven cannot load is judged by its goals' names.
            return run.getGoals().stream().map(String::toLowerCase)
                    .anyMatch(goal -> goal.contains("generate") && goal.contains("test") == infix.contains("test"));
        }
    }
}
