package reflection;

import java.lang.annotation.ElementType;
import java.lang.annotation.Inherited;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** Annotations with every kind of value, in every place. */
public class Annotations {
    @Retention(RetentionPolicy.RUNTIME)
    @Inherited
    @interface Table {
        String name() default "unnamed";
        long[] sizes() default {1, 1L << 40};
        Class<?> type() default void.class;
        TimeUnit unit() default TimeUnit.DAYS;
        double weight() default 0.5;
        Tag tag() default @Tag('t');
    }

    @Retention(RetentionPolicy.RUNTIME)
    @Target({ElementType.TYPE_USE, ElementType.PARAMETER, ElementType.METHOD})
    @interface Tag {
        char value();
    }

    @Table(name = "people", type = String[].class)
    static class Person {
        @Table(weight = 2)
        List<@Tag('e') String> names;

        @Tag('m')
        void rename(int index, @Tag('p') String name) {}
    }

    static class Pupil extends Person {}

    public static void main(String[] args) throws Exception {
        Table table = Pupil.class.getAnnotation(Table.class);
        System.out.println(
                Arrays.asList(table.name(), table.sizes()[1], table.type(), table.unit(), table.tag()));
        Field names = Person.class.getDeclaredField("names");
        System.out.println(names.getAnnotation(Table.class).weight() + " " + names.getAnnotatedType());
        Method rename = Person.class.getDeclaredMethod("rename", int.class, String.class);
        System.out.println(Arrays.toString(rename.getAnnotations())
                + Arrays.deepToString(rename.getParameterAnnotations()));
        System.out.println(Runnable.class.isAnnotationPresent(FunctionalInterface.class));
    }
}
