package slc;

import static slc.Pom.*;

import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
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
import org.apache.maven.model.Resource;
import org.apache.maven.plugin.BuildPluginManager;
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
                Reports.write(Collections.singletonMap("buildFiles", buildFiles(project)));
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
        List<Object> generated = new Generators(plugins, session).generatedFolders(project, isTest);
        Set<Object> sources = new LinkedHashSet<>(sourceFolders(project, first, isTest));
        sources.add(Generators.generatedRoot(project, isTest));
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
        Reports.write(report);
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
            Reports.write(report);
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
}
