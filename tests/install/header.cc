/* The header as C++: its options start at their defaults, and its functions have C linkage. */
#include <tutti/tutti.h>

#include <memory>

int main() {
    auto options = TUTTI_OPTIONS(tutti_set_options);
    if (options.scheme || options.slots)
        return 1;
    options.slots = 4;

    tutti_set *opened = nullptr;
    if (tutti_set_open("LL13", &options, &opened, nullptr) != TUTTI_OK)
        return 1;
    const std::unique_ptr<tutti_set, decltype(&tutti_set_free)> set(opened, tutti_set_free);
    return tutti_set_slots(set.get()) == 4 ? 0 : 1;
}
