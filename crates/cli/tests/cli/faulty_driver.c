/* A Vulkan driver that passes every call on to lavapipe, but whose first device fails on demand:
 * it is lost at submission number LOSE_AT, and has no memory from allocation number EXHAUST_AT on. */

#include <dlfcn.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { OUT_OF_DEVICE_MEMORY = -2, DEVICE_LOST = -4 };

/* The calls that are wrapped take at most five integers or pointers, so one type serves them all. */
typedef uintptr_t Word;
typedef int (*Call)(Word, Word, Word, Word, Word);
typedef void *(*Lookup)(void *, const char *);

static Lookup real_device_lookup;
static Call real_create, real_allocate, real_submit, real_wait, real_fence_wait;
static int devices, allocations, submissions;

static void *real(const char *name) {
    return dlsym(dlopen("libvulkan_lvp.so", RTLD_NOW), name);
}

static int has_reached(const char *variable, int count) {
    return devices == 1 && getenv(variable) && count >= atoi(getenv(variable));
}

static int unless_lost(int result) {
    return has_reached("LOSE_AT", submissions) ? DEVICE_LOST : result;
}

static int create(Word a, Word b, Word c, Word d, Word e) {
    devices++;
    return real_create(a, b, c, d, e);
}

static int allocate(Word a, Word b, Word c, Word d, Word e) {
    return has_reached("EXHAUST_AT", ++allocations) ? OUT_OF_DEVICE_MEMORY : real_allocate(a, b, c, d, e);
}

/* As on a real GPU, the fatal submission is accepted, and the loss shows afterwards. */
static int submit(Word a, Word b, Word c, Word d, Word e) {
    int result = unless_lost(0);
    submissions++;
    return result ? result : real_submit(a, b, c, d, e);
}

static int wait(Word a, Word b, Word c, Word d, Word e) {
    return unless_lost(real_wait(a, b, c, d, e));
}

static int fence_wait(Word a, Word b, Word c, Word d, Word e) {
    return unless_lost(real_fence_wait(a, b, c, d, e));
}

static void *device_lookup(void *device, const char *name);

static void *wrapped(const char *name, void *found) {
#define WRAP(NAME, REAL, OURS) if (found && !strcmp(name, NAME)) return REAL = found, OURS
    WRAP("vkGetDeviceProcAddr", real_device_lookup, device_lookup);
    WRAP("vkCreateDevice", real_create, create);
    WRAP("vkAllocateMemory", real_allocate, allocate);
    WRAP("vkQueueSubmit", real_submit, submit);
    WRAP("vkWaitSemaphores", real_wait, wait);
    WRAP("vkWaitForFences", real_fence_wait, fence_wait);
    return found;
}

static void *device_lookup(void *device, const char *name) {
    return wrapped(name, real_device_lookup(device, name));
}

void *vk_icdGetInstanceProcAddr(void *instance, const char *name) {
    return wrapped(name, ((Lookup)real(__func__))(instance, name));
}

int vk_icdNegotiateLoaderICDInterfaceVersion(uint32_t *version) {
    return ((int (*)(uint32_t *))real(__func__))(version);
}
