/* Goes to the second of the display's keyboard layouts, as a user's hot key would. */
#include <X11/XKBlib.h>

int main(void) {
    Display *server = XOpenDisplay(NULL);
    if (!server) return 1;
    XkbLockGroup(server, XkbUseCoreKbd, 1);
    return XCloseDisplay(server);
}
