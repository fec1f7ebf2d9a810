import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.inject.Inject;
import javax.inject.Named;
import javax.inject.Singleton;
import org.apache.maven.AbstractMavenLifecycleParticipant;
import org.apache.maven.MavenExecutionException;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.artifact.Artifact;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.model.Build;
import org.apache.maven.model.Plugin;
import org.apache.maven.model.PluginExecution;
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.apache.maven.toolchain.Toolchain;
import org.apache.maven.toolchain.ToolchainManager;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.graph.DependencyNode;

/** Reports each module as `report.rs` reads it, and ends Maven before any plug-in runs. */
@Named("slc")
@Singleton
public class SlcReporter extends AbstractMavenLifecycleParticipant {
    private static final String COMPILER = "org.apache.maven.plugins:maven-compiler-plugin";
    private static final String HELPER = "org.codehaus.mojo:build-helper-maven-plugin";
    private static final String TEMPLATING = "org.codehaus.mojo:templating-maven-plugin";
    private static final String SHADE = "org.apache.maven.plugins:maven-shade-plugin";
    private static final String TOOLCHAINS = "org.apache.maven.plugins:maven-toolchains-plugin";
    private static final List<String> OTHER_COMPILERS =
            Arrays.asList("kotlin-maven-plugin", "gmavenplus-plugin", "scala-maven-plugin");

    private final ProjectDependenciesResolver resolver;
    private final BuildPluginManager plugins;
    private final ToolchainManager toolchains;
    private final Map<String, MavenProject> reactor = new HashMap<>();
    private MavenSession session;

    @Inject
    public SlcReporter(ProjectDependenciesResolver resolver, BuildPluginManager plugins, ToolchainManager toolchains) {
        this.resolver = resolver;
        this.plugins = plugins;
        this.toolchains = toolchains;
    }

    @Override
    public void afterProjectsRead(MavenSession session) throws MavenExecutionException {
        this.session = session;
        session.getProjects().forEach(it -> reactor.put(key(it.getArtifact()), it));
        for (MavenProject project : session.getProjects()) {
            System.out.println("[INFO] Resolving " + project.getArtifactId());
            try {
                write(Collections.singletonMap("buildFiles", buildFiles(project)));
                if (!project.getPackaging().equals("pom")) {
                    Set<Artifact> artifacts = resolve(project);
                    report(project, artifacts, false);
                    report(project, artifacts, true);
                }
            } catch (DependencyResolutionException | IOException cause) {
                throw new MavenExecutionException(cause.getMessage(), cause);
            }
        }
        System.exit(0);
    }

    private static String key(Artifact it) {
        return it.getGroupId() + ":" + it.getArtifactId() + ":" + it.getBaseVersion();
    }

    private static List<File> buildFiles(MavenProject project) {
        List<File> files = new ArrayList<>();
        for (; project != null && project.getFile() != null; project = project.getParent()) {
            files.add(project.getFile());
        }
        return files;
    }

    /** Its dependencies in the order of a class path. Those of the reactor get no file. */
    private Set<Artifact> resolve(MavenProject project) throws DependencyResolutionException {
        DefaultDependencyResolutionRequest request =
                new DefaultDependencyResolutionRequest(project, session.getRepositorySession());
        request.setResolutionFilter((node, parents) -> node.getDependency() == null
                || !reactor.containsKey(key(RepositoryUtils.toArtifact(node.getArtifact()))));
        DependencyNode graph = resolver.resolve(request).getDependencyGraph();
        Set<Artifact> artifacts = new LinkedHashSet<>();
        List<String> trail = Collections.singletonList(project.getArtifact().getId());
        RepositoryUtils.toArtifacts(artifacts, graph.getChildren(), trail, null);
        return artifacts;
    }

    private List<Object> classPath(Set<Artifact> artifacts, String... scopes) {
        List<Object> entries = new ArrayList<>();
        for (Artifact artifact : artifacts) {
            if (!artifact.getArtifactHandler().isAddedToClasspath() || !Arrays.asList(scopes).contains(artifact.getScope())) {
                continue;
            }
            MavenProject sibling = reactor.get(key(artifact));
            if (sibling == null) {
                entries.add(artifact.getFile());
                continue;
            }
            boolean isOfTests = "tests".equals(artifact.getClassifier());
            entries.add(output(sibling, isOfTests));
            // Relocated classes are in its jar alone.
            if (!isOfTests && executions(sibling, SHADE, "shade").values().stream().anyMatch(it ->
                    it.getChild("relocations") != null
                            && artifact.hasClassifier() == "true".equals(value(it, "shadedArtifactAttached")))) {
                String classifier = artifact.hasClassifier() ? "-" + artifact.getClassifier() : "";
                entries.add(sibling.getBuild().getDirectory() + "/" + sibling.getBuild().getFinalName() + classifier + ".jar");
            }
        }
        return entries;
    }

    private static String output(MavenProject project, boolean isTest) {
        Build build = project.getBuild();
        return isTest ? build.getTestOutputDirectory() : build.getOutputDirectory();
    }

    /** Reports the first execution of the compiler, and each later one that has folders of its own. */
    private void report(MavenProject project, Set<Artifact> artifacts, boolean isTest) throws IOException {
        Map<String, Xpp3Dom> runs = executions(project, COMPILER, isTest ? "testCompile" : "compile");
        Xpp3Dom first = runs.isEmpty() ? new Xpp3Dom("configuration") : runs.remove(runs.keySet().iterator().next());
        List<Object> generated = generatedFolders(project, isTest);
        Set<Object> sources = new LinkedHashSet<>(sourceFolders(project, first, isTest));
        sources.add(generatedRoot(project, isTest));
        sources.addAll(generated);
        List<String> templates = new ArrayList<>();
        for (Xpp3Dom filter : executions(project, TEMPLATING, isTest ? "filter-test-sources" : "filter-sources").values()) {
            String folder = value(filter, isTest ? "testSourceDirectory" : "sourceDirectory");
            templates.add(folder != null ? folder : isTest ? "src/test/java-templates" : "src/main/java-templates");
        }
        boolean isMixed = project.getBuildPlugins().stream().anyMatch(it -> OTHER_COMPILERS.contains(it.getArtifactId())
                && it.getExecutions().stream().flatMap(run -> run.getGoals().stream()).map(String::toLowerCase)
                        .anyMatch(goal -> goal.contains("compile") && goal.contains("test") == isTest));

        Map<String, Object> report = describe(project, artifacts, first, isTest);
        report.put("sources", sources);
        report.put("generated", generated);
        report.put("templates", absolute(project, templates));
        report.put("outputs", Collections.singleton(output(project, isTest)));
        report.put("otherOutputs", isMixed ? report.get("outputs") : Collections.emptyList());
        report.put("isMixed", isMixed);
        report.put("resources", (isTest ? project.getTestResources() : project.getResources()).stream()
                .map(it -> describe(project, it)).collect(Collectors.toList()));
        report.put("isApart", isTest);
        write(report);
        for (Map.Entry<String, Xpp3Dom> run : runs.entrySet()) {
            List<Object> own = sourceFolders(project, run.getValue(), isTest);
            own.removeIf(it -> !sources.add(it));
            report = describe(project, artifacts, run.getValue(), isTest);
            report.put("name", report.get("name") + "-" + run.getKey());
            report.put("sources", own);
            // Its descriptor is that of the first execution's classes too.
            List<String> excludes = values(run.getValue(), isTest ? "testExcludes" : "excludes");
            excludes.add("module-info.java");
            report.put("excludes", excludes);
            report.put("isApart", true);
            write(report);
        }
    }

    private static List<Object> sourceFolders(MavenProject project, Xpp3Dom javac, boolean isTest) {
        List<String> folders = values(javac, "compileSourceRoots");
        if (folders.isEmpty()) {
            folders.addAll(isTest ? project.getTestCompileSourceRoots() : project.getCompileSourceRoots());
            executions(project, HELPER, isTest ? "add-test-source" : "add-source").values()
                    .forEach(it -> folders.addAll(values(it, "sources")));
        }
        return absolute(project, folders);
    }

    private static Path generatedRoot(MavenProject project, boolean isTest) {
        return Paths.get(project.getBuild().getDirectory(), isTest ? "generated-test-sources" : "generated-sources");
    }

    /** Where plug-ins may write sources, if any does. */
    private List<Object> generatedFolders(MavenProject project, boolean isTest) {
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

    private static Map<String, Object> describe(MavenProject project, Resource resource) {
        Map<String, Object> report = new HashMap<>();
        report.put("folder", project.getBasedir().toPath().resolve(resource.getDirectory()));
        report.put("includes", resource.getIncludes());
        report.put("excludes", resource.getExcludes());
        report.put("into", given(resource.getTargetPath()));
        return report;
    }

    /** What one execution of the compiler gives javac, apart from its sources. */
    private Map<String, Object> describe(MavenProject project, Set<Artifact> artifacts, Xpp3Dom javac, boolean isTest) {
        long namesakes = reactor.values().stream().filter(it -> it.getArtifactId().equals(project.getArtifactId())).count();
        String group = namesakes > 1 ? project.getGroupId() + ":" : "";
        String encoding = value(javac, "encoding");
        String source = level(project, javac, "source", isTest ? "testSource" : "source");
        List<Object> classPath = new ArrayList<>(Arrays.asList(output(project, isTest), output(project, false)));
        classPath.addAll(isTest
                ? classPath(artifacts, "compile", "provided", "system", "runtime", "test")
                : classPath(artifacts, "compile", "provided", "system"));

        Map<String, Object> report = new HashMap<>();
        report.put("name", group + project.getArtifactId() + (isTest ? ":test" : ":main"));
        report.put("classPath", classPath);
        report.put("runClassPath", classPath(artifacts, "runtime"));
        report.put("release", level(project, javac, "release", isTest ? "testRelease" : "release"));
        // No version of the plug-in has a later default.
        report.put("source", source != null ? source : "8");
        report.put("jdk", jdk(project, javac));
        report.put("encoding", encoding != null ? encoding : property(project, "project.build.sourceEncoding"));
        report.put("options", options(project, javac, isTest));
        report.put("includes", values(javac, isTest ? "testIncludes" : "includes"));
        report.put("excludes", values(javac, isTest ? "testExcludes" : "excludes"));
        report.put("processors", processors(project, javac));
        return report;
    }

    private List<String> options(MavenProject project, Xpp3Dom javac, boolean isTest) {
        List<String> options = values(javac, "compilerArgs");
        String more = value(javac, "testCompilerArgument");
        options.add(isTest && more != null ? more : value(javac, "compilerArgument"));
        options.add("true".equals(level(project, javac, "parameters", "parameters")) ? "-parameters" : null);
        options.add("true".equals(level(project, javac, "enablePreview", "enablePreview")) ? "--enable-preview" : null);
        if (!"false".equals(level(project, javac, "debug", "debug"))) {
            String kinds = level(project, javac, "debuglevel", "debuglevel");
            options.add(kinds == null ? "-g" : "-g:" + kinds);
        }
        options.removeIf(it -> it == null);
        return options;
    }

    /** The JDK of the toolchain that the build chooses, or else the one that Maven runs on. */
    private String jdk(MavenProject project, Xpp3Dom javac) {
        Xpp3Dom wanted = javac.getChild("jdkToolchain");
        for (Xpp3Dom run : executions(project, TOOLCHAINS, "toolchain").values()) {
            if (wanted == null && run.getChild("toolchains") != null) {
                wanted = run.getChild("toolchains").getChild("jdk");
            }
        }
        if (wanted != null) {
            Map<String, String> requirements = new HashMap<>();
            Arrays.stream(wanted.getChildren()).forEach(it -> requirements.put(it.getName(), it.getValue()));
            for (Toolchain toolchain : toolchains.getToolchains(session, "jdk", requirements)) {
                if (toolchain.findTool("javac") != null) {
                    return new File(toolchain.findTool("javac")).getParentFile().getParent();
                }
            }
        }
        return System.getProperty("java.home").replaceFirst("[/\\\\]jre$", "");
    }

    private List<String> processors(MavenProject project, Xpp3Dom javac) {
        List<String> names = new ArrayList<>(values(javac, "annotationProcessors"));
        Xpp3Dom paths = javac.getChild("annotationProcessorPaths");
        for (Xpp3Dom path : paths == null ? new Xpp3Dom[0] : paths.getChildren()) {
            names.add(String.valueOf(value(path, "artifactId")));
        }
        return "none".equals(level(project, javac, "proc", "proc")) ? Collections.emptyList() : names;
    }

    /** The configuration of each execution of a goal by its id, the default one first. */
    private static Map<String, Xpp3Dom> executions(MavenProject project, String key, String goal) {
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

    private static Xpp3Dom configuration(Plugin plugin, PluginExecution run) {
        Object written = run.getConfiguration() != null ? run.getConfiguration() : plugin.getConfiguration();
        return written != null ? (Xpp3Dom) written : new Xpp3Dom("configuration");
    }

    private String level(MavenProject project, Xpp3Dom javac, String general, String specific) {
        for (String name : Arrays.asList(specific, general)) {
            String level = javac.getChild(name) != null ? value(javac, name) : property(project, "maven.compiler." + name);
            if (level != null) {
                return level;
            }
        }
        return null;
    }

    private String property(MavenProject project, String name) {
        return given(session.getUserProperties().getProperty(name, project.getProperties().getProperty(name)));
    }

    private static String value(Xpp3Dom parent, String name) {
        return parent.getChild(name) == null ? null : given(parent.getChild(name).getValue());
    }

    private static List<String> values(Xpp3Dom parent, String name) {
        Xpp3Dom[] children = parent.getChild(name) == null ? new Xpp3Dom[0] : parent.getChild(name).getChildren();
        return Arrays.stream(children).map(it -> given(it.getValue())).filter(it -> it != null).collect(Collectors.toList());
    }

    /** A value, unless it is empty or names a property that is not set. */
    private static String given(String value) {
        return value == null || value.trim().isEmpty() || value.contains("${") ? null : value.trim();
    }

    private static List<Object> absolute(MavenProject project, List<String> paths) {
        return paths.stream().map(it -> project.getBasedir().toPath().resolve(it).normalize()).distinct().collect(Collectors.toList());
    }

    private static void write(Map<String, ?> report) throws IOException {
        Files.write(Files.createTempFile(Paths.get(System.getenv("SLC_REPORTS")), "report", ".json"),
                json(report).getBytes(StandardCharsets.UTF_8));
    }

    private static String json(Object value) {
        if (value instanceof Boolean) {
            return value.toString();
        } else if (value instanceof Map) {
            return ((Map<?, ?>) value).entrySet().stream()
                    .map(it -> json(it.getKey()) + ":" + json(it.getValue()))
                    .collect(Collectors.joining(",", "{", "}"));
        } else if (value instanceof Collection) {
            return ((Collection<?>) value).stream().map(SlcReporter::json).collect(Collectors.joining(",", "[", "]"));
        }
        return value == null ? "null" : value.toString().chars()
                .mapToObj(it -> String.format("\\u%04x", it))
                .collect(Collectors.joining("", "\"", "\""));
    }
}
