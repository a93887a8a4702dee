/* Loaded with LD_PRELOAD, this makes each sync take 3 ms longer. */
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) { usleep(3000); return syscall(SYS_fsync, file); }
int fdatasync(int file) { usleep(3000); return syscall(SYS_fdatasync, file); }
