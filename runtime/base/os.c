/* Files, three times over: for no disk, for Windows and for POSIX. Then clocks and the locale. */
#undef _GNU_SOURCE
#undef _FILE_OFFSET_BITS
#define _GNU_SOURCE /* for locks that belong to a descriptor, and renameat2 */
#define _DARWIN_C_SOURCE
#define _FILE_OFFSET_BITS 64
#include "base/os.h"

#include <errno.h>
#include <locale.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#ifdef _WIN32
#undef WIN32_LEAN_AND_MEAN
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

/* A lock is on a byte that no file reaches, since readers may be kept off what is locked. */
#define LOCKED_BYTE ((int64_t)1 << 62)

#if defined(SKULK_NO_DISK) /* ---- No files ---- */

#if defined(__GNUC__) || defined(__clang__)
#pragma GCC diagnostic ignored "-Wunused-parameter"
#endif

/* clang-format off */
int os_look(const char *path, os_facts *out) { return OS_NO_DISK; }
bool os_name_is_taken(const char *path) { return false; }
int os_list(const char *folder, void (*visit)(void *, const char *), void *user) { return OS_NO_DISK; }
int os_real_path(const char *path, char real[SKULK_PATH_ROOM]) { return OS_NO_DISK; }
bool os_read_link(const char *path, char target[SKULK_PATH_ROOM]) { return false; }
bool os_own_file(char path[SKULK_PATH_ROOM]) { return false; }
int os_rename(const char *from, const char *to, bool replacing) { return OS_NO_DISK; }
int os_remove(const char *path) { return OS_NO_DISK; }
int os_open(const char *path, os_mode mode, int *file) { return OS_NO_DISK; }
int os_look_inside(int file, os_facts *out) { return OS_NO_DISK; }
int os_seek(int file, int64_t offset) { return OS_NO_DISK; }
int os_read(int file, void *bytes, size_t size, size_t *done) { return OS_NO_DISK; }
int os_write(int file, int64_t offset, const void *bytes, size_t size) { return OS_NO_DISK; }
int os_cut(int file, int64_t size) { return OS_NO_DISK; }
int os_flush(int file) { return OS_NO_DISK; }
int os_close(int file) { return OS_NO_DISK; }
bool os_lock(int file) { return false; }
bool os_impersonate(int file, int original) { return false; }
int os_uninterrupted(int (*work)(void *user), void *user) { return work(user); }
/* clang-format on */

#elif defined(_WIN32) /* ---- Files on Windows ---- */

#include "base/hash.h"

#ifdef _MSC_VER
#pragma comment(lib, "advapi32")
#endif

enum { PREFIX_ROOM = 8, LARGEST_PIECE = 1 << 30 };

typedef struct wide_path {
    WCHAR text[PREFIX_ROOM + SKULK_PATH_ROOM];
} wide_path;

static int last_fault(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH: return ENOENT;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: return EEXIST;
    case ERROR_ACCESS_DENIED: return EACCES;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION: return OS_LOCKED;
    case ERROR_WRITE_PROTECT: return EROFS;
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL: return ENOSPC;
    case ERROR_DIRECTORY: return ENOTDIR;
    case ERROR_INVALID_NAME: return EINVAL;
    case ERROR_NO_UNICODE_TRANSLATION: return EILSEQ;
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE: return ENAMETOOLONG;
    case ERROR_BROKEN_PIPE:
    case ERROR_NO_DATA: return EPIPE;
    default: return EIO;
    }
}

static int fault_unless(BOOL succeeded) {
    return succeeded ? 0 : last_fault();
}

/* Only a path that is absolute and begins with \\?\ may be longer than MAX_PATH. */
static BOOL widen(const char *path, wide_path *out) {
    WCHAR given[SKULK_PATH_ROOM], *full = out->text + PREFIX_ROOM;
    if (!*path) return SetLastError(ERROR_FILE_NOT_FOUND), FALSE;
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, SKULK_PATH_ROOM))
        return FALSE;
    DWORD length = GetFullPathNameW(given, SKULK_PATH_ROOM, full, NULL);
    if (length >= SKULK_PATH_ROOM) SetLastError(ERROR_FILENAME_EXCED_RANGE);
    if (length == 0 || length >= SKULK_PATH_ROOM) return FALSE;
    bool shared = full[0] == '\\', prefixed = shared && (full[2] == '?' || full[2] == '.');
    const WCHAR *prefix = prefixed ? L"" : shared ? L"\\\\?\\UNC" : L"\\\\?\\";
    int skipped = shared && !prefixed, size = lstrlenW(prefix);
    memmove(out->text + size, full + skipped, (length + 1 - skipped) * sizeof(WCHAR));
    memcpy(out->text, prefix, size * sizeof(WCHAR));
    return TRUE;
}

static BOOL narrow(const WCHAR *text, char out[SKULK_PATH_ROOM]) {
    return WideCharToMultiByte(CP_UTF8, 0, text, -1, out, SKULK_PATH_ROOM, NULL, NULL) > 0;
}

/* Only the low 32 bits of a handle count, so it fits an int. */
static int open_handle(const char *path, DWORD access, DWORD how, DWORD flags, int *file) {
    wide_path wide;
    if (!widen(path, &wide)) return last_fault();
    HANDLE handle =
        CreateFileW(wide.text, access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                    how, flags, NULL);
    *file = (int)(intptr_t)handle;
    return fault_unless(handle != INVALID_HANDLE_VALUE);
}

static HANDLE handle_of(int file) {
    return (HANDLE)(intptr_t)file;
}

static uint64_t joined(DWORD high, DWORD low) {
    return (uint64_t)high << 32 | low;
}

static OVERLAPPED at_offset(int64_t offset) {
    OVERLAPPED at = {0};
    at.Offset = (DWORD)offset;
    at.OffsetHigh = (DWORD)(offset >> 32);
    return at;
}

static int real_path_of(int file, char real[SKULK_PATH_ROOM]) {
    WCHAR wide[SKULK_PATH_ROOM];
    DWORD length = GetFinalPathNameByHandleW(handle_of(file), wide, SKULK_PATH_ROOM, 0);
    if (length >= SKULK_PATH_ROOM) return ENAMETOOLONG;
    if (length == 0 || !narrow(wide + strlen("\\\\?\\"), real)) return last_fault();
    if (strncmp(real, "UNC\\", 4) == 0) {
        memmove(real + 1, real + 3, strlen(real + 3) + 1);
        real[0] = '/';
    }
    for (char *slash = real; (slash = strchr(slash, '\\'));)
        *slash = '/';
    return 0;
}

int os_look_inside(int file, os_facts *out) {
    BY_HANDLE_FILE_INFORMATION about;
    *out = (os_facts){.kind = SKULK_PATH_STREAM};
    if (GetFileType(handle_of(file)) != FILE_TYPE_DISK) return 0;
    if (!GetFileInformationByHandle(handle_of(file), &about)) return last_fault();
    *out = (os_facts){.kind = about.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? SKULK_PATH_FOLDER
                                                                                : SKULK_PATH_FILE,
                      .read_only = about.dwFileAttributes & FILE_ATTRIBUTE_READONLY,
                      .names = (int)about.nNumberOfLinks,
                      .size = (int64_t)joined(about.nFileSizeHigh, about.nFileSizeLow),
                      .device = about.dwVolumeSerialNumber,
                      .number = joined(about.nFileIndexHigh, about.nFileIndexLow),
                      .written = joined(about.ftLastWriteTime.dwHighDateTime,
                                        about.ftLastWriteTime.dwLowDateTime)};
    FILE_BASIC_INFO times;
    if (GetFileInformationByHandleEx(handle_of(file), FileBasicInfo, &times, sizeof times))
        out->changed = (uint64_t)times.ChangeTime.QuadPart;
    char real[SKULK_PATH_ROOM]; /* some shared folders do not number their files */
    if (out->number == 0 && real_path_of(file, real) == 0)
        out->number = hash_bytes(HASH_START, real, strlen(real));
    return 0;
}

int os_look(const char *path, os_facts *out) {
    int file, fault = open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, &file);
    if (fault) return fault;
    fault = os_look_inside(file, out);
    os_close(file);
    return fault;
}

static DWORD attributes_of(const char *path) {
    wide_path wide;
    return widen(path, &wide) ? GetFileAttributesW(wide.text) : INVALID_FILE_ATTRIBUTES;
}

bool os_name_is_taken(const char *path) {
    return attributes_of(path) != INVALID_FILE_ATTRIBUTES;
}

int os_list(const char *folder, void (*visit)(void *user, const char *leaf), void *user) {
    wide_path wide;
    WIN32_FIND_DATAW entry;
    if (!widen(folder, &wide)) return last_fault();
    int length = lstrlenW(wide.text);
    memcpy(wide.text + length - (wide.text[length - 1] == '\\'), L"\\*", sizeof L"\\*");
    HANDLE search = FindFirstFileW(wide.text, &entry);
    if (search == INVALID_HANDLE_VALUE) return last_fault();
    do {
        char leaf[SKULK_PATH_ROOM];
        if (narrow(entry.cFileName, leaf) && strcmp(leaf, ".") != 0 && strcmp(leaf, "..") != 0)
            visit(user, leaf);
    } while (FindNextFileW(search, &entry));
    FindClose(search);
    return 0;
}

int os_real_path(const char *path, char real[SKULK_PATH_ROOM]) {
    int file, fault = open_handle(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, &file);
    if (fault) return fault;
    fault = real_path_of(file, real);
    os_close(file);
    return fault;
}

/* Not every reparse point is a link: a file that is kept in a cloud is one too. */
bool os_read_link(const char *path, char target[SKULK_PATH_ROOM]) {
    return attributes_of(path) & FILE_ATTRIBUTE_REPARSE_POINT && os_real_path(path, target) == 0 &&
           strcmp(path, target) != 0;
}

bool os_own_file(char path[SKULK_PATH_ROOM]) {
    static const WCHAR HERE[] = L"";
    WCHAR wide[SKULK_PATH_ROOM];
    char loaded[SKULK_PATH_ROOM];
    HMODULE own;
    return GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS |
                                  GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                              HERE, &own) &&
           GetModuleFileNameW(own, wide, SKULK_PATH_ROOM) && narrow(wide, loaded) &&
           os_real_path(loaded, path) == 0;
}

int os_rename(const char *from, const char *to, bool replacing) {
    wide_path old_name, new_name;
    int fault = fault_unless(
        widen(from, &old_name) && widen(to, &new_name) &&
        MoveFileExW(old_name.text, new_name.text, replacing ? MOVEFILE_REPLACE_EXISTING : 0));
    return fault == EEXIST ? OS_LOCKED : fault;
}

int os_remove(const char *path) {
    wide_path wide;
    return fault_unless(widen(path, &wide) && DeleteFileW(wide.text));
}

int os_open(const char *path, os_mode mode, int *file) {
    DWORD access = mode == OS_READ ? GENERIC_READ : GENERIC_WRITE | FILE_READ_ATTRIBUTES;
    return open_handle(path, access, mode >= OS_CREATE ? CREATE_NEW : OPEN_EXISTING,
                       FILE_ATTRIBUTE_NORMAL, file);
}

static DWORD piece_of(size_t size) {
    return size < LARGEST_PIECE ? (DWORD)size : LARGEST_PIECE;
}

int os_seek(int file, int64_t offset) {
    return fault_unless(
        SetFilePointerEx(handle_of(file), (LARGE_INTEGER){.QuadPart = offset}, NULL, FILE_BEGIN));
}

int os_read(int file, void *bytes, size_t size, size_t *done) {
    *done = 0;
    for (DWORD piece = 1; *done < size && piece > 0; *done += piece)
        if (!ReadFile(handle_of(file), (char *)bytes + *done, piece_of(size - *done), &piece, NULL))
            return last_fault();
    return 0;
}

int os_write(int file, int64_t offset, const void *bytes, size_t size) {
    DWORD piece;
    for (size_t done = 0; done < size; done += piece) {
        OVERLAPPED at = at_offset(offset + (int64_t)done);
        if (!WriteFile(handle_of(file), (const char *)bytes + done, piece_of(size - done), &piece,
                       offset < 0 ? NULL : &at))
            return last_fault();
        if (piece == 0) return ENOSPC;
    }
    return 0;
}

int os_cut(int file, int64_t size) {
    return fault_unless(
        SetFilePointerEx(handle_of(file), (LARGE_INTEGER){.QuadPart = size}, NULL, FILE_BEGIN) &&
        SetEndOfFile(handle_of(file)));
}

int os_flush(int file) {
    return fault_unless(FlushFileBuffers(handle_of(file)));
}

int os_close(int file) {
    return fault_unless(CloseHandle(handle_of(file)));
}

bool os_lock(int file) {
    OVERLAPPED at = at_offset(LOCKED_BYTE);
    return LockFileEx(handle_of(file), LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY, 0, 1, 0,
                      &at) ||
           last_fault() != OS_LOCKED;
}

typedef struct standing {
    DWORD attributes, size, rights[1024];
} standing;

static bool read_standing(int file, standing *out) {
    BY_HANDLE_FILE_INFORMATION about;
    if (!GetFileInformationByHandle(handle_of(file), &about)) return false;
    out->attributes = about.dwFileAttributes | FILE_ATTRIBUTE_ARCHIVE | FILE_ATTRIBUTE_NORMAL;
    return GetKernelObjectSecurity(handle_of(file),
                                   OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION,
                                   out->rights, sizeof out->rights, &out->size);
}

/* A new file has its folder's rights, and so have most old ones. */
bool os_impersonate(int file, int original) {
    standing is = {0}, was = {0};
    return read_standing(file, &is) && read_standing(original, &was) &&
           memcmp(&is, &was, sizeof is) == 0;
}

int os_uninterrupted(int (*work)(void *user), void *user) {
    return work(user);
}

#else /* ---- Files under POSIX ---- */

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef __linux__
#include <link.h>
#include <sys/auxv.h>
#include <sys/xattr.h>
#elif !defined(__EMSCRIPTEN__)
#include <dlfcn.h>
#endif

#ifdef __APPLE__
#define st_ctim st_ctimespec
#define st_mtim st_mtimespec
#endif
#ifndef F_OFD_SETLK
#define F_OFD_SETLK F_SETLK
#endif

_Static_assert(PATH_MAX <= SKULK_PATH_ROOM, "realpath() needs the room");

enum { READER_WAIT_MILLISECONDS = 2000 };

static int fault_of(int result) {
    return result < 0 ? errno : 0;
}

static uint64_t time_of(struct timespec moment) {
    return (uint64_t)moment.tv_sec * OS_TIME_STEPS + (uint64_t)moment.tv_nsec;
}

static os_facts facts_of(const struct stat *about) {
    mode_t mode = about->st_mode;
    return (os_facts){.kind = S_ISREG(mode)                     ? SKULK_PATH_FILE
                              : S_ISDIR(mode)                   ? SKULK_PATH_FOLDER
                              : S_ISFIFO(mode) || S_ISCHR(mode) ? SKULK_PATH_STREAM
                                                                : SKULK_PATH_NONE,
                      .read_only = !(mode & 0222), /* which root would not be told */
                      .names = (int)about->st_nlink,
                      .size = about->st_size,
                      .device = about->st_dev,
                      .number = about->st_ino,
                      .written = time_of(about->st_mtim),
                      .changed = time_of(about->st_ctim)};
}

int os_look(const char *path, os_facts *out) {
    struct stat about;
    return stat(path, &about) == 0 ? (*out = facts_of(&about), 0) : errno;
}

int os_look_inside(int file, os_facts *out) {
    struct stat about;
    return fstat(file, &about) == 0 ? (*out = facts_of(&about), 0) : errno;
}

bool os_name_is_taken(const char *path) {
    struct stat about;
    return lstat(path, &about) == 0;
}

int os_list(const char *folder, void (*visit)(void *user, const char *leaf), void *user) {
    DIR *listing = opendir(folder);
    if (!listing) return errno;
    for (const struct dirent *entry; (entry = readdir(listing));)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0)
            visit(user, entry->d_name);
    closedir(listing);
    return 0;
}

int os_real_path(const char *path, char real[SKULK_PATH_ROOM]) {
    return realpath(path, real) ? 0 : errno;
}

bool os_read_link(const char *path, char target[SKULK_PATH_ROOM]) {
    ssize_t size = readlink(path, target, SKULK_PATH_ROOM - 1);
    if (size > 0) target[size] = '\0';
    return size > 0;
}

static char own_file[SKULK_PATH_ROOM];

#if defined(__linux__) && !defined(SKULK_EMBED_SCRIPTS)
/* The loader has no name for the program itself, and argv[0] could be anything. */
static int find_own_name(struct dl_phdr_info *object, size_t size, void *name) {
    (void)size;
    for (int i = 0; i < object->dlpi_phnum; i++) {
        const ElfW(Phdr) *part = &object->dlpi_phdr[i];
        uintptr_t offset = (uintptr_t)own_file - object->dlpi_addr - part->p_vaddr;
        if (part->p_type != PT_LOAD || offset >= part->p_memsz) continue;
        /* NOLINTNEXTLINE(performance-no-int-to-ptr) */
        const char *program = (const char *)getauxval(AT_EXECFN);
        *(const char **)name = *object->dlpi_name ? object->dlpi_name : program;
        return 1;
    }
    return 0;
}
#endif

/* On loading, since the name may be relative to a working directory that the game will leave. */
__attribute__((constructor(101))) static void note_own_file(void) {
    const char *name = NULL;
#if defined(SKULK_EMBED_SCRIPTS) || defined(__EMSCRIPTEN__)
    /* Nothing is looked for beside it. */
#elif defined(__linux__)
    dl_iterate_phdr(find_own_name, &name);
#else
    Dl_info own;
    if (dladdr(own_file, &own)) name = own.dli_fname;
#endif
    if (!name || !realpath(name, own_file)) own_file[0] = '\0';
}

bool os_own_file(char path[SKULK_PATH_ROOM]) {
    memcpy(path, own_file, sizeof own_file);
    return *path;
}

int os_rename(const char *from, const char *to, bool replacing) {
#if defined(__GLIBC__) && defined(RENAME_NOREPLACE) /* which shared folders may lack */
    if (!replacing && renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return 0;
#endif
    return !replacing && access(to, F_OK) == 0 ? OS_LOCKED : fault_of(rename(from, to));
}

int os_remove(const char *path) {
    return fault_of(unlink(path));
}

/* A program that was started without its standard output must not print into this file. */
static int open_apart(const char *path, int flags, mode_t mode, int *file) {
    int first = *file = open(path, flags | O_CLOEXEC | O_NOCTTY, mode);
    if (first < 0 || first > STDERR_FILENO) return fault_of(first);
    int fault = fault_of(*file = fcntl(first, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    close(first);
    return fault;
}

/* A pipe's reader may be starting at the same moment, but one that never comes must not hang us. */
static int open_stream(const char *path, int *file) {
    struct stat about;
    bool pipe = stat(path, &about) == 0 && S_ISFIFO(about.st_mode);
    for (int waited = 0; waited <= READER_WAIT_MILLISECONDS; waited += 10) {
        int fault = open_apart(path, O_WRONLY | O_NONBLOCK, 0, file);
        if (!fault) fcntl(*file, F_SETFL, 0);
        if (!pipe || fault != ENXIO) return fault;
        nanosleep(&(struct timespec){.tv_nsec = 10 * 1000 * 1000}, NULL);
    }
    return OS_NO_READER;
}

int os_open(const char *path, os_mode mode, int *file) {
    if (mode == OS_WRITE_STREAM) return open_stream(path, file);
    int flags = mode == OS_READ    ? O_RDONLY
                : mode == OS_WRITE ? O_WRONLY
                                   : O_WRONLY | O_CREAT | O_EXCL;
    return open_apart(path, flags, mode == OS_CREATE ? 0666 : 0600, file);
}

int os_seek(int file, int64_t offset) {
    return lseek(file, offset, SEEK_SET) < 0 ? errno : 0;
}

int os_read(int file, void *bytes, size_t size, size_t *done) {
    *done = 0;
    for (ssize_t piece = 1; *done < size && piece != 0;) {
        piece = read(file, (char *)bytes + *done, size - *done);
        if (piece > 0) *done += (size_t)piece;
        if (piece < 0 && errno != EINTR) return errno;
    }
    return 0;
}

static void take_if_pending(int number) {
#ifndef __EMSCRIPTEN__
    sigset_t set;
    if (sigpending(&set) != 0 || sigismember(&set, number) != 1) return;
    sigemptyset(&set);
    sigaddset(&set, number);
    sigwait(&set, &number);
#endif
    (void)number;
}

int os_write(int file, int64_t offset, const void *bytes, size_t size) {
    sigset_t fatal, before;
    sigemptyset(&fatal);
    sigaddset(&fatal, SIGPIPE);
    sigaddset(&fatal, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &fatal, &before);
    int fault = 0;
    for (size_t done = 0; done < size && !fault;) {
        const char *rest = (const char *)bytes + done;
        ssize_t piece = offset < 0 ? write(file, rest, size - done)
                                   : pwrite(file, rest, size - done, offset + (off_t)done);
        if (piece > 0) done += (size_t)piece;
        if (piece == 0) fault = ENOSPC;
        if (piece < 0 && errno != EINTR) fault = errno;
    }
    if (fault == EPIPE || fault == EFBIG) take_if_pending(fault == EPIPE ? SIGPIPE : SIGXFSZ);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return fault;
}

int os_cut(int file, int64_t size) {
    return fault_of(ftruncate(file, size));
}

int os_flush(int file) {
    return fault_of(fsync(file));
}

int os_close(int file) {
    return close(file) == 0 || errno == EINTR ? 0 : errno;
}

bool os_lock(int file) {
    struct flock byte = {
        .l_type = F_WRLCK, .l_whence = SEEK_SET, .l_start = LOCKED_BYTE, .l_len = 1};
    return fcntl(file, F_OFD_SETLK, &byte) == 0 || (errno != EAGAIN && errno != EACCES);
}

bool os_impersonate(int file, int original) {
    struct stat was;
#ifdef __linux__
    if (fgetxattr(original, "system.posix_acl_access", NULL, 0) > 0) return false;
#endif
    return fstat(original, &was) == 0 && fchown(file, was.st_uid, was.st_gid) == 0 &&
           fchmod(file, was.st_mode & 07777) == 0;
}

int os_uninterrupted(int (*work)(void *user), void *user) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before);
    int fault = work(user);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return fault;
}

#endif

#ifdef _WIN32 /* ---- Clocks and the locale on Windows ---- */

double os_seconds(void) {
    LARGE_INTEGER now, rate;
    QueryPerformanceCounter(&now);
    QueryPerformanceFrequency(&rate);
    return (double)now.QuadPart / (double)rate.QuadPart;
}

double os_seconds_worked(void) {
    FILETIME made, ended, kernel, own;
    if (!GetThreadTimes(GetCurrentThread(), &made, &ended, &kernel, &own)) return os_seconds();
    return (own.dwHighDateTime * 4294967296.0 + own.dwLowDateTime) * 1e-7;
}

/* A switch is slow, but few games have left the "C" locale. */
os_locale os_enter_plain_locale(void) {
    const char *now = setlocale(LC_ALL, NULL);
    os_locale entered = {.hosts = now && strcmp(now, "C") != 0 ? _strdup(now) : NULL};
    if (!entered.hosts) return entered;
    entered.scope = _configthreadlocale(_ENABLE_PER_THREAD_LOCALE);
    setlocale(LC_ALL, "C");
    return entered;
}

void os_leave_plain_locale(os_locale entered) {
    if (!entered.hosts) return;
    setlocale(LC_ALL, entered.hosts);
    if (entered.scope > 0) _configthreadlocale(entered.scope);
    free(entered.hosts);
}

#else /* ---- Clocks and the locale under POSIX ---- */

static double seconds_of(struct timespec moment) {
    return (double)moment.tv_sec + (double)moment.tv_nsec * 1e-9;
}

double os_seconds(void) {
    struct timespec now = {0};
    clock_gettime(CLOCK_MONOTONIC, &now);
    return seconds_of(now);
}

double os_seconds_worked(void) {
    struct timespec now;
    return clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now) == 0 ? seconds_of(now) : os_seconds();
}

/* glibc and musl keep this locale ready made, so nothing is allocated. */
os_locale os_enter_plain_locale(void) {
    locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
    return (os_locale){.plain = plain, .hosts = uselocale(plain)};
}

void os_leave_plain_locale(os_locale entered) {
    uselocale(entered.hosts);
    if (entered.plain) freelocale(entered.plain);
}

#endif
