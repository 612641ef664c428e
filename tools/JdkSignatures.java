import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.stream.*;
import java.util.zip.GZIPOutputStream;
import javax.lang.model.element.*;
import javax.lang.model.type.*;
import javax.lang.model.util.*;
import javax.tools.ToolProvider;
import com.sun.source.util.JavacTask;

/**
 * Writes the signatures of the running JDK's public types, for the project index.
 *
 * <pre>java tools/JdkSignatures.java hierarchynet/project/jdk.tsv.gz</pre>
 *
 * Every type of Java SE gets its supertypes and nested types. Those of the common packages,
 * exceptions and listeners also get their public and protected members.
 */
public class JdkSignatures {
    static final Set<String> COMMON = Set.of(
        "java.io", "java.lang", "java.lang.annotation", "java.lang.ref", "java.lang.reflect",
        "java.math", "java.net", "java.nio", "java.nio.channels", "java.nio.charset",
        "java.nio.file", "java.nio.file.attribute", "java.security", "java.sql", "java.text",
        "java.time", "java.time.chrono", "java.time.format", "java.time.temporal", "java.util",
        "java.util.concurrent", "java.util.concurrent.atomic", "java.util.concurrent.locks",
        "java.util.function", "java.util.logging", "java.util.random", "java.util.regex",
        "java.util.stream", "java.util.zip", "java.awt.event", "java.lang.constant", "javax.sql",
        "java.net.http", "java.util.jar", "javax.crypto", "javax.net", "javax.net.ssl",
        "javax.xml.parsers", "javax.xml.stream", "javax.xml.transform", "org.w3c.dom",
        "org.xml.sax", "org.xml.sax.helpers");
    static final Set<Modifier> KEPT = EnumSet.of(Modifier.PUBLIC, Modifier.PROTECTED,
        Modifier.ABSTRACT, Modifier.DEFAULT, Modifier.STATIC, Modifier.FINAL);

    static final JavacTask TASK = (JavacTask) ToolProvider.getSystemJavaCompiler()
        .getTask(null, null, null, List.of("--add-modules", "java.se"), null, null);
    static final Elements ELEMENTS = TASK.getElements();
    static final Types TYPES = TASK.getTypes();
    /** The types that users can name, and the supertypes of those, which may be hidden. */
    static final Set<Element> WANTED = new HashSet<>();
    static final Set<Element> WITH_MEMBERS = new HashSet<>();

    public static void main(String[] arguments) throws IOException {
        ELEMENTS.getTypeElement("java.lang.Object"); // makes the compiler load the modules
        for (ModuleElement module : ELEMENTS.getAllModuleElements()) {
            if (!module.getQualifiedName().toString().startsWith("java.")) continue;
            for (var exported : ElementFilter.exportsIn(module.getDirectives())) {
                if (exported.getTargetModules() == null) wantVisibleIn(exported.getPackage());
            }
        }
        WANTED.stream().filter(JdkSignatures::isCommon).forEach(JdkSignatures::wantMembers);
        var lines = WANTED.stream()
            .filter(type -> type.getEnclosingElement() instanceof PackageElement)
            .map(type -> type + "\t" + declaration((TypeElement) type) + "\n")
            .sorted().collect(Collectors.joining()).replaceAll(" extends java.lang.Object\\b(?!&)", "");
        try (var out = new GZIPOutputStream(new FileOutputStream(arguments[0]))) {
            out.write(lines.getBytes(StandardCharsets.UTF_8));
        }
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

    static boolean isCommon(Element type) {
        return COMMON.contains(ELEMENTS.getPackageOf(type).toString())
            || isA(type, "java.lang.Throwable")
            || type.getKind().isInterface() && isA(type, "java.util.EventListener");
    }

    static void wantMembers(Element type) {
        if (!WITH_MEMBERS.add(type)) return;
        TYPES.directSupertypes(type.asType()).forEach(each -> wantMembers(TYPES.asElement(each)));
    }

    static String declaration(TypeElement type) {
        boolean hasMembers = WITH_MEMBERS.contains(type);
        boolean isEnum = type.getKind() == ElementKind.ENUM;
        var text = new StringBuilder(hasMembers ? "" : "@WithoutMembers ").append(modifiers(type));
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
            } else if (hasMembers && isVisible(member) && !(isEnum && isImplicitInEnum(member))) {
                text.append(member(member));
                hasConstructor |= member.getKind() == ElementKind.CONSTRUCTOR;
            }
        }
        if (hasMembers && !hasConstructor && !isEnum && type.getKind().isClass()) {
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

    static boolean isA(Element type, String name) {
        return TYPES.isSubtype(TYPES.erasure(type.asType()), ELEMENTS.getTypeElement(name).asType());
    }
}
