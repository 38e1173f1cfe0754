#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace lanescope {

/// A position in one kind of table, which cannot be mistaken for a position in another.
template <class Tag>
struct Index {
    std::uint32_t value = 0;

    constexpr Index() = default;
    constexpr explicit Index(std::size_t position) : value(static_cast<std::uint32_t>(position)) {}

    constexpr Index& operator++() {
        ++value;
        return *this;
    }
    constexpr auto operator<=>(const Index&) const = default;
};

/// A vector that is subscripted by its own index type.
template <class Key, class Value>
class Table : public std::vector<Value> {
public:
    using std::vector<Value>::vector;

    Value& operator[](Key key) { return std::vector<Value>::operator[](key.value); }
    const Value& operator[](Key key) const { return std::vector<Value>::operator[](key.value); }

    /// The key after the last one: `for (Key key; key < table.endKey(); ++key)`.
    [[nodiscard]] Key endKey() const { return Key(this->size()); }

    Key add(Value value) {
        this->push_back(std::move(value));
        return Key(this->size() - 1);
    }
};

using BufferIndex = Index<struct BufferTag>;
using PassIndex = Index<struct PassTag>;
/// A work-group's linear position in its launch, x fastest.
using GroupIndex = Index<struct GroupTag>;
/// A work-item's linear position in its group, x fastest.
using ItemIndex = Index<struct ItemTag>;
using StepIndex = Index<struct StepTag>;
using EventIndex = Index<struct EventTag>;

} // namespace lanescope
