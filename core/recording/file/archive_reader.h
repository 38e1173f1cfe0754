#pragma once

#include "core/recording/file/compression.h"
#include "core/recording/file/memory_budget.h"
#include "core/recording/file/shapes.h"

namespace lanescope {

/// Gives well-formed values or throws FileFault, whatever the bytes are.
class ArchiveReader {
public:
    /// Arrays beyond the first `promptArrayBytes` have their size but no contents until fillDeferredArrays(), so that
    /// a small file takes no memory for them until it has proved sound.
    ArchiveReader(Decompressor& stream, std::uint64_t promptArrayBytes)
        : m_stream(stream), m_promptArrayBytes(promptArrayBytes) {}

    template <class Type>
    Type take() {
        Type value{};
        get(value);
        return value;
    }

    template <class Container>
    std::uint64_t takeLength() {
        const auto length = take<std::uint64_t>();
        m_tables.charge(length, sizeof(typename Container::value_type));
        return length;
    }

    /// What follows may repeat what came before, as one pass may repeat another.
    void beginPart();

    /// Reads them from the same file, opened a second time and now past its header.
    void fillDeferredArrays(FileReader& sameFile);

private:
    struct DeferredArray {
        std::uint64_t position = 0;
        std::span<std::byte> bytes;
    };

    static void require(bool condition) {
        if (!condition) {
            throw FileFault("is damaged: it holds a value that means nothing");
        }
    }

    template <class Type>
    void get(Type& value) {
        using namespace shapes;
        if constexpr (std::is_arithmetic_v<Type> || std::is_same_v<Type, std::byte>) {
            m_stream.read(std::as_writable_bytes(std::span(&value, 1)));
        } else if constexpr (std::is_enum_v<Type>) {
            const auto number = take<std::underlying_type_t<Type>>();
            require(number < enumeratorNames<Type>.size() && !enumeratorNames<Type>[number].empty());
            value = static_cast<Type>(number);
        } else if constexpr (Sequence<Type>) {
            getList(value);
        } else if constexpr (isA<Type, std::map>) {
            for (auto count = takeLength<Type>(); count > 0; --count) {
                chargePart(sizeof(typename Type::value_type));
                require(value.insert(take<std::pair<typename Type::key_type, typename Type::mapped_type>>()).second);
            }
        } else if constexpr (isA<Type, std::optional>) {
            value = take<bool>() ? Type(take<typename Type::value_type>()) : std::nullopt;
        } else if constexpr (isA<Type, std::shared_ptr>) {
            value =
                std::make_shared<typename Type::element_type>(take<std::remove_const_t<typename Type::element_type>>());
        } else if constexpr (isA<Type, std::variant>) {
            getChoice(value);
        } else {
            forEachField(value, [this](auto& field) { this->get(field); });
        }
    }

    /// Grown bit by bit, so that a false length costs no memory.
    template <class List, class Item = typename List::value_type>
    void getList(List& list) {
        constexpr std::uint64_t bytesAtOnce = 1U << 16U;
        list.clear();
        for (const auto length = takeLength<List>(); list.size() < length;) {
            if constexpr (std::is_same_v<Item, char> || std::is_same_v<Item, std::byte>) {
                const std::size_t more = std::min(length - list.size(), bytesAtOnce);
                chargePart(more);
                list.resize(list.size() + more);
                m_stream.read(std::as_writable_bytes(std::span(list).last(more)));
            } else {
                chargePart(sizeof(Item));
                list.push_back(take<Item>());
            }
        }
    }

    template <class... Choices>
    void getChoice(std::variant<Choices...>& value) {
        const auto chosen = take<std::uint8_t>();
        require(chosen < sizeof...(Choices));
        std::size_t index = 0;
        ((index++ == chosen ? void(value = take<Choices>()) : void()), ...);
    }

    void get(bool& value) {
        const auto byte = take<std::uint8_t>();
        require(byte <= 1);
        value = byte == 1;
    }

    void get(std::filesystem::path& /*path*/) {}

    void get(Array& array);

    void chargePart(std::uint64_t bytes);

    Decompressor& m_stream;
    MemoryBudget m_arrays{maxRecordedArrayBytes, "buffers"};
    MemoryBudget m_tables{maxRecordedTableBytes, "traces"};
    std::vector<Array> m_known;
    std::uint64_t m_promptArrayBytes;
    std::vector<DeferredArray> m_deferred;
    /// Where in the file the current part began, and the memory that its lists have taken.
    std::uint64_t m_partStart = 0;
    std::uint64_t m_partBytes = 0;
};

} // namespace lanescope
