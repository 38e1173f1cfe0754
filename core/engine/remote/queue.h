#pragma once

#include <chrono>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <optional>

namespace lanescope::remote {

/// Hands values from any threads to one.
template <class Value>
class Queue {
public:
    void push(Value value) {
        const std::scoped_lock lock(m_mutex);
        m_values.push_back(std::move(value));
        m_pushed.notify_one();
    }

    /// Gives nothing if it is stopped, or the time is up, before there is a value.
    std::optional<Value> pop(const std::stop_token& stop, std::chrono::seconds patience = std::chrono::hours(1)) {
        std::unique_lock lock(m_mutex);
        if (!m_pushed.wait_for(lock, stop, patience, [this] { return !m_values.empty(); })) {
            return std::nullopt;
        }
        std::optional<Value> value = std::move(m_values.front());
        m_values.pop_front();
        return value;
    }

private:
    std::mutex m_mutex;
    std::condition_variable_any m_pushed;
    std::deque<Value> m_values;
};

} // namespace lanescope::remote
