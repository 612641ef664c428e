import com.sun.tools.javac.file.JavacFileManager;
import com.sun.tools.javac.parser.ScannerFactory;
import com.sun.tools.javac.parser.Tokens.TokenKind;
import com.sun.tools.javac.util.Context;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Prints each token that javac's own scanner finds in a folder's files, as it is spelled. */
public class Tokens {
    public static void main(String[] arguments) throws Exception {
        var context = new Context();
        JavacFileManager.preRegister(context);
        var output = new StringBuilder();
        try (var paths = Files.walk(Path.of(arguments[0]))) {
            for (var path : paths.filter(p -> p.toString().endsWith(".java")).sorted().toList()) {
                var text = Files.readString(path);
                var scanner = ScannerFactory.instance(context).newScanner(text, false);
                for (scanner.nextToken(); scanner.token().kind != TokenKind.EOF; scanner.nextToken()) {
                    output.append(text, scanner.token().pos, scanner.token().endPos).append('\0');
                }
            }
        }
        System.out.write(output.toString().getBytes(StandardCharsets.UTF_8));
        System.out.flush();
    }
}
