package language;

/** Classes, fields and methods can be named in any script. */
public class ChineseNames {
    static String 问候 = "你好";
    static String 没有;

    static void 打招呼(String 名字) {
        System.out.println(问候 + "，" + 名字 + " 😀");
        System.out.println(没有.length());
    }

    public static void main(String[] args) {
        try {
            打招呼("世界");
        } catch (NullPointerException 异常) {
            异常.printStackTrace(System.out);
        }
    }
}
