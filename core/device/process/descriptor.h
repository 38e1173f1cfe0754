#pragma once

#include "core/base/error.h"

#include <cerrno>
#include <string>
#include <system_error>
#include <unistd.h>
#include <utility>

namespace lanescope {

/// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : m_number(number) {}
    Descriptor(Descriptor&& other) noexcept : m_number(std::exchange(other.m_number, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(m_number, other.m_number);
        return *this;
    }
    ~Descriptor() {
        if (m_number >= 0) {
            ::close(m_number);
        }
    }

    [[nodiscard]] int get() const { return m_number; }

private:
    int m_number = -1;
};

/// Passes on what a system call returned, or throws DeviceError: "Could not `action`: reason."
template <class Result>
Result orThrow(Result result, const char* action) {
    if (result < 0) {
        const std::string reason = std::generic_category().message(errno);
        throw DeviceError(std::string("Could not ") + action + ": " + reason + ".");
    }
    return result;
}

} // namespace lanescope
