package edits;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Says whether a project compiles after each of many edits. The arguments are the release and then
 * the entries of the class path.
 *
 * <p>A request is a count of files, then the path and the text of each. The first has the whole
 * project, and each later one the files that differ from that. A file that is gone is empty. The reply
 * is javac's errors. A count is four bytes, high first, and a string is a count and UTF-8.
 */
public final class Main {
    public static void main(String[] arguments) throws IOException {
        var in = new DataInputStream(new BufferedInputStream(System.in));
        var out = new DataOutputStream(System.out);
        var javac = new Javac(arguments[0], List.of(arguments).subList(1, arguments.length));
        Map<String, String> texts = readFiles(in);
        Javac.Result whole = javac.compile(texts, List.of());
        reply(out, whole.errors());
        var project = new Project(javac, texts, whole.classes());
        try {
            while (true) {
                reply(out, project.errorsAfter(readFiles(in)));
            }
        } catch (EOFException end) {
            // The client has gone.
        }
    }

    /** Everything is compiled on the class path, so module declarations are left out. */
    private static Map<String, String> readFiles(DataInputStream in) throws IOException {
        var files = new TreeMap<String, String>();
        for (int left = in.readInt(); left > 0; left--) {
            files.put(readString(in), readString(in));
        }
        files.keySet().removeIf(path -> path.endsWith("module-info.java"));
        return files;
    }

    private static String readString(DataInputStream in) throws IOException {
        return new String(in.readNBytes(in.readInt()), UTF_8);
    }

    private static void reply(DataOutputStream out, String text) throws IOException {
        byte[] bytes = text.getBytes(UTF_8);
        out.writeInt(bytes.length);
        out.write(bytes);
        out.flush();
    }
}
