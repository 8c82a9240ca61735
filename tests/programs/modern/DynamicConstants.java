// jdk: 25
package modern;

import static java.lang.constant.ConstantDescs.*;

import java.lang.classfile.ClassFile;
import java.lang.classfile.TypeKind;
import java.lang.constant.*;
import java.lang.invoke.MethodHandles;

/** ldc of the constants that javac seldom writes: method types, handles and dynamic constants. */
public class DynamicConstants {
    static long compute(MethodHandles.Lookup lookup, String name, Class<?> type, int argument) {
        System.out.println("bootstrapping " + name);
        return 100L / argument;
    }

    static void loadTwice(ConstantDesc constant) throws Exception {
        boolean wide = constant instanceof DynamicConstantDesc<?> dynamic && dynamic.constantType()
                .equals(CD_long);
        MethodTypeDesc type = MethodTypeDesc.of(wide ? CD_long : CD_Object);
        byte[] bytes = ClassFile.of().build(ClassDesc.of("modern.Generated"), builder ->
                builder.withMethodBody("get", type, ClassFile.ACC_STATIC,
                        code -> code.ldc(constant).return_(TypeKind.from(type.returnType()))));
        Class<?> generated = MethodHandles.lookup().defineHiddenClass(bytes, true).lookupClass();
        for (int i = 0; i < 2; i++) {
            try {
                System.out.println(generated.getDeclaredMethod("get").invoke(null));
            } catch (ReflectiveOperationException e) {
                System.out.println(e.getCause().getClass());
            }
        }
    }

    public static void main(String[] args) throws Exception {
        var compute = ofConstantBootstrap(ClassDesc.of("modern.DynamicConstants"), "compute", CD_long,
                CD_int);
        loadTwice(MethodTypeDesc.of(CD_int, CD_String));
        loadTwice(compute);
        loadTwice(NULL);
        loadTwice(DynamicConstantDesc.ofNamed(compute, "quarter", CD_long, 4));
        loadTwice(DynamicConstantDesc.ofNamed(compute, "failing", CD_long, 0));
    }
}
