package reflection;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.lang.reflect.UndeclaredThrowableException;
import java.util.Arrays;

/** A dynamic proxy logs calls and passes them on. */
public class Proxies {
    public interface Shop {
        long price(String item, int count);

        default String motto() {
            return "from " + price("tea", 1);
        }

        void close();
    }

    public static void main(String[] args) {
        InvocationHandler handler = (proxy, method, arguments) -> {
            System.out.println(method.getName() + Arrays.toString(arguments));
            if (method.isDefault()) {
                return InvocationHandler.invokeDefault(proxy, method, arguments);
            }
            return switch (method.getName()) {
                case "price" -> 3L * (Integer) arguments[1];
                case "toString" -> "a proxy";
                default -> throw new IOException("undeclared");
            };
        };
        Shop shop = (Shop) Proxy.newProxyInstance(Shop.class.getClassLoader(), new Class<?>[] {Shop.class},
                handler);
        System.out.println(shop.price("rice", 4) + " " + shop.motto() + " " + shop.toString());
        System.out.println(Proxy.isProxyClass(shop.getClass()));
        try {
            shop.close();
        } catch (UndeclaredThrowableException e) {
            System.out.println(e);
        }
    }
}
