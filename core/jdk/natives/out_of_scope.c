/* The doors to what jvmscope leaves out: the network, other processes and windows. Each throws, and says so.
 *
 * The program finds itself on a computer called localhost, with no network, on which addresses are mere values. */
#include "jdk/natives/natives.h"

#define UNSUPPORTED(name, what)                                                                                        \
    static Slot name(Vm *vm, Slot *args) {                                                                             \
        throw_new(vm, "java/lang/UnsupportedOperationException", what " are out of scope in jvmscope");                \
    }
UNSUPPORTED(reject_socket, "sockets")
UNSUPPORTED(reject_selector, "selectors, like sockets,")
UNSUPPORTED(reject_process, "subprocesses")
UNSUPPORTED(reject_window, "AWT and Swing")

static Slot reject_lookup(Vm *vm, Slot *args) {
    throw_new(vm, "java/net/UnknownHostException", "%s: sockets and host names are out of scope in jvmscope",
              string_to_utf8(vm, args[1].ref));
}

static Slot reject_reverse_lookup(Vm *vm, Slot *args) {
    throw_new(vm, "java/net/UnknownHostException", "sockets and host names are out of scope in jvmscope");
}

static Slot local_host_name(Vm *vm, Slot *args) {
    return slot_ref(string_new(vm, "localhost"));
}

#define INTERFACE "Ljava/net/NetworkInterface;"

const Native natives_no_network[] = {
    {"java/net/InetAddress.init:()V", native_nothing, NATIVE_PURE},
    {"java/net/Inet4Address.init:()V", native_nothing, NATIVE_PURE},
    {"java/net/Inet6Address.init:()V", native_nothing, NATIVE_PURE},
    {"java/net/DatagramPacket.init:()V", native_nothing, NATIVE_PURE},
    {"java/net/InetAddress.isIPv4Available:()Z", native_true, NATIVE_PURE},
    {"java/net/InetAddress.isIPv6Supported:()Z", native_nothing, NATIVE_PURE},
    {"java/net/InetAddressImplFactory.isIPv6Supported:()Z", native_nothing, NATIVE_PURE},
    {"java/net/Inet4AddressImpl.getLocalHostName:()Ljava/lang/String;", local_host_name, 0},
    {"java/net/Inet4AddressImpl.lookupAllHostAddr:(Ljava/lang/String;)[Ljava/net/InetAddress;", reject_lookup, 0},
    {"java/net/Inet4AddressImpl.getHostByAddr:([B)Ljava/lang/String;", reject_reverse_lookup, 0},
    {"java/net/Inet4AddressImpl.isReachable0:([BI[BI)Z", reject_socket, 0},
    {"java/net/NetworkInterface.init:()V", native_nothing, NATIVE_PURE},
    {"java/net/NetworkInterface.getAll:()[" INTERFACE, native_nothing, NATIVE_PURE},
    {"java/net/NetworkInterface.getByName0:(Ljava/lang/String;)" INTERFACE, native_nothing, NATIVE_PURE},
    {"java/net/NetworkInterface.getByIndex0:(I)" INTERFACE, native_nothing, NATIVE_PURE},
    {"java/net/NetworkInterface.getByInetAddress0:(Ljava/net/InetAddress;)" INTERFACE, native_nothing, NATIVE_PURE},
    {"sun/net/spi/DefaultProxySelector.init:()Z", native_nothing, NATIVE_PURE},
    {"java/lang/ProcessImpl.init:()V", native_nothing, NATIVE_PURE},
    {"java/lang/ProcessHandleImpl.parent0:(JJ)J", reject_process, 0},
    {"java/lang/ProcessHandleImpl.getProcessPids0:(J[J[J[J)I", reject_process, 0},
    /* ProcessHandle.Info then answers that nothing is known. */
    {"java/lang/ProcessHandleImpl$Info.info0:(J)V", native_nothing, NATIVE_PURE},
    {0},
};

#define PROVIDER "sun/nio/ch/SelectorProviderImpl."
#define CHANNELS "Ljava/nio/channels/"
#define FAMILY "Ljava/net/ProtocolFamily;"

const Native natives_out_of_scope[] = {
    {"java/net/SocketImpl.createPlatformSocketImpl:(Z)Ljava/net/SocketImpl;", reject_socket, 0},
    {"java/net/DatagramSocket.createDelegate:(Ljava/net/SocketAddress;Ljava/lang/Class;)Ljava/net/DatagramSocket;",
     reject_socket, 0},
    {PROVIDER "openSocketChannel:()" CHANNELS "SocketChannel;", reject_socket, 0},
    {PROVIDER "openSocketChannel:(" FAMILY ")" CHANNELS "SocketChannel;", reject_socket, 0},
    {PROVIDER "openServerSocketChannel:()" CHANNELS "ServerSocketChannel;", reject_socket, 0},
    {PROVIDER "openServerSocketChannel:(" FAMILY ")" CHANNELS "ServerSocketChannel;", reject_socket, 0},
    {PROVIDER "openDatagramChannel:()" CHANNELS "DatagramChannel;", reject_socket, 0},
    {PROVIDER "openDatagramChannel:(" FAMILY ")" CHANNELS "DatagramChannel;", reject_socket, 0},
    {"sun/nio/ch/EPollSelectorProvider.openSelector:()" CHANNELS "spi/AbstractSelector;", reject_selector, 0},
    {"sun/nio/ch/EPollSelectorProvider.inheritedChannel:()" CHANNELS "Channel;", native_nothing, NATIVE_PURE},
    {"java/nio/channels/spi/AsynchronousChannelProvider.provider:()" CHANNELS "spi/AsynchronousChannelProvider;",
     reject_socket, 0},
    {"java/lang/ProcessImpl.start:([Ljava/lang/String;Ljava/util/Map;Ljava/lang/String;[Ljava/lang/"
     "ProcessBuilder$Redirect;Z)Ljava/lang/Process;",
     reject_process, 0},
    {"javax/swing/UIManager.maybeInitialize:()V", reject_window, 0},
    {"java/awt/Toolkit.getDefaultToolkit:()Ljava/awt/Toolkit;", reject_window, 0},
    {"java/awt/GraphicsEnvironment.checkHeadless:()V", reject_window, 0},
    {"java/awt/GraphicsEnvironment.getLocalGraphicsEnvironment:()Ljava/awt/GraphicsEnvironment;", reject_window, 0},
    {0},
};
