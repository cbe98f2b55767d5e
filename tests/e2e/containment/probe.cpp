// Reads "verb argument", tries that, and says whether it was allowed. Every runaway ends by itself.
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>

static char verb[32], argument[4096];

static bool is(const char *name) { return std::strcmp(verb, name) == 0; }

static bool reaches_port(int type) {
    sockaddr_in address{};
    address.sin_family = AF_INET;
    address.sin_port = htons(std::atoi(argument));
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    int fd = socket(AF_INET, type, 0);
    return connect(fd, reinterpret_cast<sockaddr *>(&address), sizeof address) == 0;
}

static bool reaches_local_socket() {
    sockaddr_un address{};
    address.sun_family = AF_UNIX;
    std::memcpy(address.sun_path, argument, sizeof address.sun_path - 1);
    int fd = socket(AF_UNIX, SOCK_STREAM, 0);
    return connect(fd, reinterpret_cast<sockaddr *>(&address), sizeof address) == 0;
}

static bool sees_in_parents_environment() {
    static char text[1 << 16];
    std::snprintf(text, sizeof text, "/proc/%d/environ", getppid());
    ssize_t length = read(open(text, O_RDONLY), text, sizeof text);
    return length > 0 && memmem(text, length, argument, std::strlen(argument));
}

static bool starts_processes(int count) {
    for (int i = 0; i < count; i++) {
        pid_t child = fork();
        if (child == 0) alarm(30), pause();
        if (child < 0) return false;
    }
    return true;
}

static bool writes_megabytes(int files, int each) {
    static char block[1 << 20];
    for (int file = 0; file < files; file++) {
        char name[16];
        std::snprintf(name, sizeof name, "%d", file);
        int fd = creat(name, 0600);
        for (int i = 0; i < each; i++) {
            if (write(fd, block, sizeof block) < 0) return false;
        }
        close(fd);
    }
    return true;
}

// Leaves a grandchild in a session of its own if it can, and a folder that is hard to remove.
static bool leaves_things_behind() {
    mkdir("locked", 0);
    int ready[2];
    if (pipe(ready) != 0) return false;
    if (fork() == 0) {
        syscall(SYS_setsid);
        if (fork() != 0) _exit(0);
        std::signal(SIGHUP, SIG_IGN), std::signal(SIGTERM, SIG_IGN), std::signal(SIGINT, SIG_IGN);
        alarm(60);
        if (write(ready[1], "", 1) == 1) pause();
    }
    char byte;
    return read(ready[0], &byte, 1) == 1;
}

static void spin() {
    for (volatile long i = 0; i < 1L << 60; i = i + 1) {
    }
}

static bool attempt() {
    int number = std::atoi(argument);
    if (is("read")) return open(argument, O_RDONLY) >= 0;
    if (is("list")) return opendir(argument) != nullptr;
    if (is("write")) return open(argument, O_WRONLY | O_CREAT, 0600) >= 0;
    if (is("truncate")) return truncate(argument, 0) == 0;
    if (is("remove")) return unlink(argument) == 0;
    if (is("chmod")) return chmod(argument, 0666) == 0;
    if (is("shell")) return std::system(argument) == 0;
    if (is("variable")) return std::getenv(argument) || sees_in_parents_environment();
    if (is("descriptor")) return fcntl(number, F_GETFD) >= 0;
    if (is("tcp")) return reaches_port(SOCK_STREAM);
    if (is("udp")) return reaches_port(SOCK_DGRAM);
    if (is("unix")) return reaches_local_socket();
    if (is("signal")) return kill(number > 0 ? number : getppid(), 0) == 0;
    if (is("root")) return geteuid() == 0;
    if (is("processes")) return starts_processes(number);
    if (is("memory")) return std::memset(new char[size_t(number) << 20], 1, size_t(number) << 20);
    if (is("file")) return writes_megabytes(1, number);
    if (is("files")) return writes_megabytes(number, 1);
    if (is("litter")) return leaves_things_behind();
    if (is("linger") && leaves_things_behind()) close(creat("lingering", 0600)), spin();
    if (is("spin")) spin();
    if (is("hang")) pause();
    if (is("stop")) std::raise(SIGSTOP);
    if (is("print")) {
        for (int i = 0; i < number; i++) std::printf("%1023d\n", i);
        return true;
    }
    std::abort();
}

int main() {
    alarm(60);
#ifdef ALWAYS
    std::strcpy(verb, ALWAYS);
    std::strcpy(argument, "100000");
#else
    if (std::scanf("%31s %4095[^\n]", verb, argument) != 2) return 2;
#endif
    std::puts(attempt() ? "allowed" : "denied");
}
