import com.sun.source.doctree.DocCommentTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.DocTrees;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePathScanner;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.StringJoiner;
import javax.tools.ToolProvider;

/** Prints what javac attaches to each method: its file, name, first sentence and block tags. */
class ReadDocs {
    public static void main(String[] paths) throws Exception {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        var task = (JavacTask) compiler.getTask(
                null, files, null, null, null, files.getJavaFileObjects(paths));
        DocTrees trees = DocTrees.instance(task);
        for (CompilationUnitTree unit : task.parse()) {
            String file = Path.of(unit.getSourceFile().getName()).getFileName().toString();
            new TreePathScanner<Void, Void>() {
                @Override
                public Void visitMethod(MethodTree method, Void unused) {
                    DocCommentTree doc = trees.getDocCommentTree(getCurrentPath());
                    if (doc != null) {
                        var row = new StringJoiner("\t").add(file).add(method.getName());
                        row.add(doc.getFirstSentence().toString());
                        doc.getBlockTags().forEach(tag -> row.add(tag.toString()));
                        System.out.println(row.toString().replaceAll("[\r\n]+", " "));
                    }
                    return super.visitMethod(method, unused);
                }
            }.scan(unit, null);
        }
    }
}
