import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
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
import org.apache.maven.project.DefaultDependencyResolutionRequest;
import org.apache.maven.project.DependencyResolutionException;
import org.apache.maven.project.MavenProject;
import org.apache.maven.project.ProjectDependenciesResolver;
import org.codehaus.plexus.util.xml.Xpp3Dom;
import org.eclipse.aether.graph.DependencyNode;

/** Reports each module as `report.rs` reads it, and ends Maven before any plug-in runs. */
@Named("slc")
@Singleton
public class SlcReporter extends AbstractMavenLifecycleParticipant {
    private static final String COMPILER = "org.apache.maven.plugins:maven-compiler-plugin";
    private static final String HELPER = "org.codehaus.mojo:build-helper-maven-plugin";
    private static final String TEMPLATING = "org.codehaus.mojo:templating-maven-plugin";

    private final ProjectDependenciesResolver resolver;
    private final Map<String, MavenProject> reactor = new HashMap<>();
    private MavenSession session;

    @Inject
    public SlcReporter(ProjectDependenciesResolver resolver) {
        this.resolver = resolver;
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
                    write(describe(project, artifacts, false));
                    write(describe(project, artifacts, true));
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

    private List<Object> classPath(MavenProject project, Set<Artifact> artifacts, boolean isTest) {
        List<Object> entries = new ArrayList<>();
        entries.add(project.getBuild().getOutputDirectory());
        for (Artifact artifact : artifacts) {
            boolean isMain = Arrays.asList("compile", "provided", "system").contains(artifact.getScope());
            if (artifact.getArtifactHandler().isAddedToClasspath() && (isMain || isTest)) {
                MavenProject sibling = reactor.get(key(artifact));
                boolean isOfTests = "tests".equals(artifact.getClassifier());
                entries.add(sibling == null ? artifact.getFile() : output(sibling, isOfTests));
            }
        }
        return entries;
    }

    private static String output(MavenProject project, boolean isTest) {
        Build build = project.getBuild();
        return isTest ? build.getTestOutputDirectory() : build.getOutputDirectory();
    }

    private Map<String, Object> describe(MavenProject project, Set<Artifact> artifacts, boolean isTest) {
        List<Xpp3Dom> runs = executions(project, COMPILER, isTest ? "testCompile" : "compile");
        Xpp3Dom javac = runs.isEmpty() ? new Xpp3Dom("configuration") : runs.get(0);
        List<String> sources = new ArrayList<>(
                isTest ? project.getTestCompileSourceRoots() : project.getCompileSourceRoots());
        sources.addAll(values(javac, "compileSourceRoots"));
        for (Xpp3Dom added : executions(project, HELPER, isTest ? "add-test-source" : "add-source")) {
            sources.addAll(values(added, "sources"));
        }
        sources.add(project.getBuild().getDirectory() + (isTest ? "/generated-test-sources" : "/generated-sources"));
        List<String> templates = new ArrayList<>();
        for (Xpp3Dom filter : executions(project, TEMPLATING, isTest ? "filter-test-sources" : "filter-sources")) {
            String folder = value(filter, isTest ? "testSourceDirectory" : "sourceDirectory");
            templates.add(folder != null ? folder : isTest ? "src/test/java-templates" : "src/main/java-templates");
        }
        long namesakes = reactor.values().stream().filter(it -> it.getArtifactId().equals(project.getArtifactId())).count();
        String group = namesakes > 1 ? project.getGroupId() + ":" : "";
        String encoding = value(javac, "encoding");

        Map<String, Object> report = new HashMap<>();
        report.put("name", group + project.getArtifactId() + (isTest ? ":test" : ":main"));
        report.put("sources", absolute(project, sources));
        report.put("templates", absolute(project, templates));
        report.put("outputs", Collections.singleton(output(project, isTest)));
        report.put("classPath", classPath(project, artifacts, isTest));
        report.put("release", level(project, javac, "release", isTest ? "testRelease" : "release"));
        report.put("source", level(project, javac, "source", isTest ? "testSource" : "source"));
        report.put("jdk", System.getProperty("java.home").replaceFirst("[/\\\\]jre$", ""));
        report.put("encoding", encoding != null ? encoding : property(project, "project.build.sourceEncoding"));
        report.put("includes", values(javac, isTest ? "testIncludes" : "includes"));
        report.put("excludes", values(javac, isTest ? "testExcludes" : "excludes"));
        report.put("processors", processors(project, javac));
        return report;
    }

    private List<String> processors(MavenProject project, Xpp3Dom javac) {
        List<String> names = new ArrayList<>(values(javac, "annotationProcessors"));
        Xpp3Dom paths = javac.getChild("annotationProcessorPaths");
        for (Xpp3Dom path : paths == null ? new Xpp3Dom[0] : paths.getChildren()) {
            names.add(String.valueOf(value(path, "artifactId")));
        }
        return "none".equals(level(project, javac, "proc", "proc")) ? Collections.emptyList() : names;
    }

    /** The configuration of each execution of a goal, the default one first. */
    private static List<Xpp3Dom> executions(MavenProject project, String key, String goal) {
        List<Xpp3Dom> found = new ArrayList<>();
        Plugin plugin = project.getPlugin(key);
        for (PluginExecution it : plugin == null ? new ArrayList<PluginExecution>() : plugin.getExecutions()) {
            if (it.getGoals().contains(goal) && !"none".equals(it.getPhase())) {
                Object written = it.getConfiguration() != null ? it.getConfiguration() : plugin.getConfiguration();
                int place = it.getId().equals("default-" + goal) ? 0 : found.size();
                found.add(place, written != null ? (Xpp3Dom) written : new Xpp3Dom("configuration"));
            }
        }
        return found;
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
        return paths.stream().map(it -> project.getBasedir().toPath().resolve(it)).distinct().collect(Collectors.toList());
    }

    private static void write(Map<String, ?> report) throws IOException {
        String json = report.entrySet().stream()
                .map(it -> json(it.getKey()) + ":" + json(it.getValue()))
                .collect(Collectors.joining(",", "{", "}"));
        Files.write(Files.createTempFile(Paths.get(System.getenv("SLC_REPORTS")), "report", ".json"),
                json.getBytes(StandardCharsets.UTF_8));
    }

    private static String json(Object value) {
        if (value instanceof Collection) {
            return ((Collection<?>) value).stream().map(SlcReporter::json).collect(Collectors.joining(",", "[", "]"));
        }
        return value == null ? "null" : value.toString().chars()
                .mapToObj(it -> String.format("\\u%04x", it))
                .collect(Collectors.joining("", "\"", "\""));
    }
}
