package slc;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Collectors;

/** Writes reports where `report.rs` reads them. */
class Reports {
    static void write(Map<String, ?> report) throws IOException {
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
            return ((Collection<?>) value).stream().map(Reports::json).collect(Collectors.joining(",", "[", "]"));
        }
        return value == null ? "null" : value.toString().chars()
                .mapToObj(it -> String.format("\\u%04x", it))
                .collect(Collectors.joining("", "\"", "\""));
    }
}
