#pragma once

#include "core/base/index.h"

#include <boost/preprocessor/repetition/enum_params.hpp>
#include <boost/preprocessor/repetition/repeat_from_to.hpp>
#include <cereal/cereal.hpp>
#include <cereal/types/array.hpp>
#include <cereal/types/map.hpp>
#include <cereal/types/optional.hpp>
#include <cereal/types/string.hpp>
#include <cereal/types/utility.hpp>
#include <cereal/types/variant.hpp>
#include <cereal/types/vector.hpp>

#include <filesystem>

// Teaches cereal the shared types, all but Array, whose bytes each archive carries in its own way.
// An aggregate is stored field by field with no list to keep, so a new field cannot be forgotten.

namespace lanescope {
namespace reflection {

struct AnyField {
    template <class Field>
    operator Field() const;
};

template <class Aggregate, class... Fields>
constexpr std::size_t fieldCount() {
    // An optional can be made from AnyField in two ways, and GCC warns that it had to choose.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
    if constexpr (requires { Aggregate{Fields{}..., AnyField{}}; }) {
        return fieldCount<Aggregate, Fields..., AnyField>();
    } else {
        return sizeof...(Fields);
    }
#pragma GCC diagnostic pop
}

template <class Type>
concept Record = std::is_class_v<Type> && std::is_aggregate_v<Type> && !requires { std::tuple_size<Type>::value; };

} // namespace reflection

#define LANESCOPE_ARCHIVE_FIELDS(z, count, unused)                                                                     \
    if constexpr (fields == (count)) {                                                                                 \
        auto& [BOOST_PP_ENUM_PARAMS(count, field)] = record;                                                           \
        archive(BOOST_PP_ENUM_PARAMS(count, field));                                                                   \
    }

template <class Archive, reflection::Record Type>
void serialize([[maybe_unused]] Archive& archive, [[maybe_unused]] Type& record) {
    constexpr std::size_t fields = reflection::fieldCount<Type>();
    static_assert(fields < 32 && (fields > 0 || std::is_empty_v<Type>));
    BOOST_PP_REPEAT_FROM_TO(1, 32, LANESCOPE_ARCHIVE_FIELDS, )
}

#undef LANESCOPE_ARCHIVE_FIELDS

template <class Archive, class Tag>
void serialize(Archive& archive, Index<Tag>& index) {
    archive(index.value);
}

} // namespace lanescope

namespace cereal {

// Templates, or else every string would convert to a path.
template <class Archive, std::same_as<std::filesystem::path> Path>
std::string save_minimal(const Archive& /*archive*/, const Path& path) {
    return path.native();
}

template <class Archive>
void load_minimal(const Archive& /*archive*/, std::filesystem::path& path, const std::string& text) {
    path = text;
}

} // namespace cereal
