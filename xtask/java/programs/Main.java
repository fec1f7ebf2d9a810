package programs;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.spi.ToolProvider;

/**
 * Judges random programs. A request is one line: a release, a space, and a folder that has {@code Main.java},
 * and slc's classes in {@code slc}. The reply is one line: {@code same}, or {@code verified: } and how javac
 * or its classes failed, as they do on some valid programs, or else what is wrong.
 */
public final class Main {
    public static void main(String[] arguments) throws IOException {
        new BufferedReader(new InputStreamReader(System.in)).lines().forEach(request -> {
            String[] parts = request.split(" ", 2);
            System.out.println(verdict(parts[0], Path.of(parts[1])).replaceAll("\\s+", " "));
        });
    }

    private static String verdict(String release, Path folder) {
        List<String> ours;
        List<String> theirs;
        try {
            ours = run(folder.resolve("slc"));
        } catch (Exception | LinkageError failure) {
            return "not run: " + firstLines(failure.toString());
        }
        var messages = new StringWriter();
        var writer = new PrintWriter(messages);
        int status = ToolProvider.findFirst("javac").orElseThrow().run(writer, writer, "--release", release, "-nowarn", "-proc:none",
                "-cp", System.getProperty("java.class.path"), "-d", folder.resolve("javac").toString(), folder.resolve("Main.java").toString());
        if (status != 0) {
            return "verified: " + firstLines(messages.toString());
        }
        try {
            theirs = run(folder.resolve("javac"));
        } catch (Exception | LinkageError failure) {
            return "verified: " + firstLines(failure.toString());
        }
        for (int step = 0; step < Math.min(ours.size(), theirs.size()); step++) {
            if (!ours.get(step).equals(theirs.get(step))) {
                return "step " + step + " is " + ours.get(step) + ", not " + theirs.get(step);
            }
        }
        return "same";
    }

    private static String firstLines(String text) {
        return String.join(" ", text.lines().limit(8).map(line -> line.substring(0, Math.min(line.length(), 200))).toList());
    }

    /** Verifies each class in a folder, and gives the program's trace. */
    private static List<String> run(Path classes) throws Exception {
        try (var loader = new URLClassLoader(new URL[] {classes.toUri().toURL()}); var files = Files.list(classes)) {
            for (String name : files.map(file -> file.getFileName().toString()).filter(it -> it.endsWith(".class")).toList()) {
                Class<?> loaded = Class.forName(name.replace(".class", ""), false, loader);
                // These link the class, and read what it says of its place.
                loaded.getDeclaredConstructors();
                loaded.getEnclosingClass();
            }
            var program = (Support) loader.loadClass("Main").getConstructor().newInstance();
            var task = new FutureTask<>(() -> Support.trace(program));
            Thread.ofPlatform().daemon().start(task);
            return task.get(60, TimeUnit.SECONDS);
        }
    }
}
