/* Preloaded into a sidecar or a database server, to add 4 ms to every sync. */
#include <sys/syscall.h>
#include <unistd.h>

static int slowly(long call, int descriptor) {
  usleep(4000);
  return (int)syscall(call, descriptor);
}

int fsync(int descriptor) { return slowly(SYS_fsync, descriptor); }

int fdatasync(int descriptor) { return slowly(SYS_fdatasync, descriptor); }
