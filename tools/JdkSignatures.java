import java.io.*;
import java.nio.charset.StandardCharsets;
import java.time.LocalDateTime;
import java.util.*;
import java.util.stream.*;
import java.util.zip.*;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.*;
import javax.tools.ToolProvider;
import com.sun.source.util.JavacTask;

/**
 * Writes the signatures of the running JDK's public types, for the project index.
 *
 * <pre>java tools/JdkSignatures.java hierarchynet/project/jdk.zip</pre>
 *
 * Every exported type gets its supertypes, and its public and protected members. Each package is
 * one entry of the archive, so that a reader unpacks only those that it needs.
 */
public class JdkSignatures {
    static final Set<Modifier> KEPT = EnumSet.of(Modifier.PUBLIC, Modifier.PROTECTED,
        Modifier.ABSTRACT, Modifier.DEFAULT, Modifier.STATIC, Modifier.FINAL);

    static final JavacTask TASK = (JavacTask) ToolProvider.getSystemJavaCompiler()
        .getTask(null, null, null, null, null, null);
    static final Elements ELEMENTS = TASK.getElements();
    static final Types TYPES = TASK.getTypes();
    /** The types that users can name, and the supertypes of those, which may be hidden. */
    static final Set<Element> WANTED = new HashSet<>();

    public static void main(String[] arguments) throws IOException {
        ELEMENTS.getTypeElement("java.lang.Object"); // makes the compiler load the modules
        for (ModuleElement module : ELEMENTS.getAllModuleElements()) {
            for (var exported : ElementFilter.exportsIn(module.getDirectives())) {
                if (exported.getTargetModules() == null) wantVisibleIn(exported.getPackage());
            }
        }
        var packages = WANTED.stream()
            .filter(type -> type.getEnclosingElement() instanceof PackageElement)
            .collect(Collectors.groupingBy(type -> type.getEnclosingElement().toString()));
        try (var out = new ZipOutputStream(new FileOutputStream(arguments[0]))) {
            out.setLevel(Deflater.BEST_COMPRESSION);
            for (String name : new TreeSet<>(packages.keySet())) {
                var entry = new ZipEntry(name);
                entry.setTimeLocal(LocalDateTime.of(2000, 1, 1, 0, 0)); // the same bytes each time
                out.putNextEntry(entry);
                out.write(lines(packages.get(name)).getBytes(StandardCharsets.UTF_8));
            }
        }
    }

    static String lines(List<Element> types) {
        return types.stream()
            .map(type -> type.getSimpleName() + "\t" + declaration((TypeElement) type) + "\n")
            .sorted().collect(Collectors.joining()).replaceAll(" extends java.lang.Object\\b(?!&)", "");
    }

    static void wantVisibleIn(Element parent) {
        for (TypeElement type : ElementFilter.typesIn(parent.getEnclosedElements())) {
            if (isVisible(type)) want(type);
        }
    }

    static void want(Element type) {
        if (!(type instanceof TypeElement) || !WANTED.add(type)) return;
        want(type.getEnclosingElement());
        wantVisibleIn(type);
        TYPES.directSupertypes(type.asType()).forEach(parent -> want(TYPES.asElement(parent)));
    }

    static String declaration(TypeElement type) {
        boolean isEnum = type.getKind() == ElementKind.ENUM;
        var text = new StringBuilder(modifiers(type));
        text.append(isEnum ? "enum " : type.getKind().isInterface() ? "interface " : "class ");
        text.append(type.getSimpleName()).append(typeParameters(type));
        if (!isEnum && type.getSuperclass().getKind() == TypeKind.DECLARED) {
            text.append(" extends ").append(type.getSuperclass());
        }
        text.append(list(type.getKind().isInterface() ? " extends " : " implements ",
            type.getInterfaces(), ",", "")).append("{");
        if (isEnum) {
            var constants = type.getEnclosedElements().stream()
                .filter(each -> each.getKind() == ElementKind.ENUM_CONSTANT).toList();
            text.append(list("", constants, ",", "")).append(";");
        }
        boolean hasConstructor = false;
        for (Element member : type.getEnclosedElements()) {
            if (member instanceof TypeElement nested) {
                if (WANTED.contains(nested)) text.append(declaration(nested));
            } else if (isVisible(member) && !(isEnum && isImplicitInEnum(member))) {
                text.append(member(member));
                hasConstructor |= member.getKind() == ElementKind.CONSTRUCTOR;
            }
        }
        if (!hasConstructor && !isEnum && type.getKind().isClass()) {
            text.append("private " + type.getSimpleName() + "(){}"); // or it would get a default one
        }
        return text.append("}").toString();
    }

    static boolean isImplicitInEnum(Element member) {
        return member.getKind() == ElementKind.ENUM_CONSTANT
            || Set.of("values()", "valueOf(java.lang.String)").contains(member.toString());
    }

    static String member(Element member) {
        if (!(member instanceof ExecutableElement callable)) {
            return modifiers(member) + member.asType() + " " + member.getSimpleName() + ";";
        }
        var parameters = callable.getParameters().stream()
            .map(each -> each.asType().toString().replace("...", "[]") + " _")
            .collect(Collectors.joining(","));
        if (callable.isVarArgs()) parameters = parameters.replaceAll("\\[] _$", "... _");
        boolean isConstructor = member.getKind() == ElementKind.CONSTRUCTOR;
        return modifiers(member) + typeParameters(callable)
            + (isConstructor ? member.getEnclosingElement().getSimpleName()
                : callable.getReturnType() + " " + member.getSimpleName())
            + "(" + parameters + ")" + list("throws ", callable.getThrownTypes(), ",", "")
            + (isConstructor ? "{}" : ";");
    }

    static String typeParameters(Parameterizable generic) {
        return list("<", generic.getTypeParameters().stream()
            .map(each -> each + list(" extends ", each.getBounds(), "&", "")).toList(), ",", ">");
    }

    static String modifiers(Element element) {
        return list("", element.getModifiers().stream().filter(KEPT::contains).toList(), " ", " ");
    }

    static String list(String start, List<?> items, String separator, String end) {
        return items.isEmpty() ? ""
            : items.stream().map(Object::toString).collect(Collectors.joining(separator, start, end));
    }

    static boolean isVisible(Element element) {
        return element.getModifiers().contains(Modifier.PUBLIC)
            || element.getModifiers().contains(Modifier.PROTECTED);
    }
}
