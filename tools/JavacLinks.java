import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.*;
import javax.tools.*;

/**
 * Prints what javac finds each call, field use and method declaration to refer to.
 *
 * Takes the paths of the sources on standard input. Each row has a kind, a path, the offset in
 * characters at which the node ends, and its targets. A target in source is "path:line:name", and
 * one in the JDK is "class#name(erased parameters)". What javac cannot resolve has no row.
 */
public class JavacLinks extends TreePathScanner<Void, Void> {
    static final PrintStream OUT =
        new PrintStream(new BufferedOutputStream(System.out), false, StandardCharsets.UTF_8);
    static Trees trees;
    static Elements elements;
    static Types types;

    public static void main(String[] arguments) throws IOException {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        var paths = new String(System.in.readAllBytes(), StandardCharsets.UTF_8).lines().toList();
        var options = List.of("-proc:none", "-Xmaxerrs", "1000000", "--should-stop=ifError=FLOW");
        var problems = new DiagnosticCollector<JavaFileObject>();
        var task = (JavacTask) compiler.getTask(
            null, files, problems, options, null, files.getJavaFileObjectsFromStrings(paths));
        trees = Trees.instance(task);
        elements = task.getElements();
        types = task.getTypes();
        var units = task.parse();
        task.analyze();
        for (var unit : units) new JavacLinks().scan(unit, null);
        for (var problem : problems.getDiagnostics()) {
            if (problem.getKind() == Diagnostic.Kind.ERROR && problem.getSource() != null) {
                OUT.println("error\t" + problem.getSource().getName() + "\t" + problem.getPosition());
            }
        }
        OUT.flush();
    }

    @Override public Void visitMethodInvocation(MethodInvocationTree node, Void unused) {
        var name = new TreePath(getCurrentPath(), node.getMethodSelect());
        printCall(trees.getElement(name), node.getArguments());
        return super.visitMethodInvocation(node, unused);
    }

    @Override public Void visitNewClass(NewClassTree node, Void unused) {
        Element callee = trees.getElement(getCurrentPath());
        if (node.getClassBody() != null && callee != null && trees.getPath(callee) != null) {
            TreePath constructor = trees.getPath(callee);
            var first = ((MethodTree) constructor.getLeaf()).getBody().getStatements().get(0);
            var call = (MethodInvocationTree) ((ExpressionStatementTree) first).getExpression();
            callee = trees.getElement(new TreePath(constructor, call.getMethodSelect()));
        }
        printCall(callee, node.getArguments());
        return super.visitNewClass(node, unused);
    }

    @Override public Void visitIdentifier(IdentifierTree node, Void unused) {
        printName(node.getName());
        return null;
    }

    @Override public Void visitMemberSelect(MemberSelectTree node, Void unused) {
        printName(node.getIdentifier());
        return super.visitMemberSelect(node, unused);
    }

    @Override public Void visitImport(ImportTree node, Void unused) {
        return null;
    }

    @Override public Void visitMethod(MethodTree node, Void unused) {
        if (trees.getElement(getCurrentPath()) instanceof ExecutableElement method
                && method.getKind() == ElementKind.METHOD) {
            var owner = (TypeElement) method.getEnclosingElement();
            var overridden = new ArrayList<ExecutableElement>();
            for (Element ancestor : ancestors(owner.asType(), new LinkedHashSet<>())) {
                for (var other : ElementFilter.methodsIn(ancestor.getEnclosedElements())) {
                    boolean isHidden = owner.getKind().isInterface()
                        && other.getModifiers().contains(Modifier.PROTECTED);
                    boolean isIndirect = overridden.stream().anyMatch(each ->
                        elements.overrides(each, other, (TypeElement) each.getEnclosingElement()));
                    if (!isHidden && (isIndirect || elements.overrides(method, other, owner))) {
                        overridden.add(other);
                    }
                }
            }
            boolean isInDoubt = takesMissingClass(method)
                || overridden.stream().anyMatch(JavacLinks::takesMissingClass);
            if (!isInDoubt) print("override", overridden);
        }
        return super.visitMethod(node, unused);
    }

    static Set<Element> ancestors(TypeMirror type, Set<Element> found) {
        for (TypeMirror parent : types.directSupertypes(type)) {
            if (found.add(types.asElement(parent))) ancestors(parent, found);
        }
        return found;
    }

    /** A name that is a local, a type or a package gets a row with no target. */
    void printName(Name name) {
        Element element = trees.getElement(getCurrentPath());
        if (element == null || element.asType().getKind() == TypeKind.ERROR) return;
        boolean isField = element.getKind().isField() && !isOfArray(element)
            && !Set.of("this", "super", "class").contains(name.toString());
        print("field", isField ? List.of(element) : List.of());
    }

    void printCall(Element callee, List<? extends ExpressionTree> arguments) {
        var given = arguments.stream()
            .map(each -> trees.getTypeMirror(new TreePath(getCurrentPath(), each)));
        if (callee instanceof ExecutableElement method && !isOfArray(method)
                && !takesMissingClass(method) && given.noneMatch(JavacLinks::isMissing)) {
            print("call", List.of(callee));
        }
    }

    /** javac takes a class that is not on its path to match any other. */
    static boolean takesMissingClass(ExecutableElement method) {
        return method.getParameters().stream().anyMatch(each -> isMissing(each.asType()));
    }

    static boolean isMissing(TypeMirror type) {
        while (type instanceof ArrayType array) type = array.getComponentType();
        return type == null || type.getKind() == TypeKind.ERROR;
    }

    static boolean isOfArray(Element member) {
        return member.getEnclosingElement().toString().equals("Array");
    }

    void print(String kind, List<? extends Element> targets) {
        var unit = getCurrentPath().getCompilationUnit();
        long end = trees.getSourcePositions().getEndPosition(unit, getCurrentPath().getLeaf());
        if (end < 0) return; // the compiler made it up
        var row = new StringJoiner("\t").add(kind).add(unit.getSourceFile().getName()).add("" + end);
        targets.forEach(each -> row.add(describe(each)));
        OUT.println(row);
    }

    static String describe(Element element) {
        var owner = (TypeElement) element.getEnclosingElement();
        String name = element.getKind() == ElementKind.CONSTRUCTOR
            ? owner.getSimpleName().toString() : element.getSimpleName().toString();
        TreePath ownerPath = trees.getPath(owner);
        if (ownerPath == null) {
            var parameters = new StringJoiner(",", "(", ")");
            if (!(element instanceof ExecutableElement callable)) return owner + "#" + name;
            callable.getParameters().forEach(each ->
                parameters.add(types.erasure(each.asType()).toString().replace("...", "[]")));
            return owner + "#" + name + parameters;
        }
        var unit = ownerPath.getCompilationUnit();
        Tree tree = trees.getTree(element);
        boolean isImplicit = tree == null || trees.getSourcePositions().getEndPosition(unit, tree) < 0;
        String place = element.getKind().isField() || isImplicit ? owner.getSimpleName().toString()
            : "" + unit.getLineMap().getLineNumber(((com.sun.tools.javac.tree.JCTree) tree).pos);
        return unit.getSourceFile().getName() + ":" + place + ":" + name;
    }
}
