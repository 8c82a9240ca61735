public class User {
}
