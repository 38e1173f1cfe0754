#include "core/recording/file/formats.h"
#include "core/recording/file/schema.h"
#include "core/recording/file/shapes.h"
#include "core/recording/file/validation.h"

#include <QCborStreamReader>

#include <algorithm>

namespace lanescope {
namespace {

/// Gives well-formed values or throws FileFault, whatever the bytes are.
class PartReader {
public:
    template <class Record>
    static Record read(Intake& intake) {
        intake.beginPart();
        PartReader reader(intake);
        Record record;
        reader.get(record);
        intake.takeContents();
        return record;
    }

private:
    template <class Record>
    using FieldReader = void (*)(PartReader&, Record&);

    explicit PartReader(Intake& intake)
        : m_intake(intake), m_document(intake.takeBytes()), m_cbor(m_document.data(), std::ssize(m_document)) {}

    template <class Type>
    Type take() {
        Type value{};
        get(value);
        return value;
    }

    template <class Type>
    void get(Type& value) {
        using namespace shapes;
        if constexpr (std::is_integral_v<Type>) {
            getInteger(value);
        } else if constexpr (std::is_enum_v<Type>) {
            getEnumerator(value);
        } else if constexpr (isA<Type, Index>) {
            get(value.value);
        } else if constexpr (Bytes<Type>) {
            requireMeaningful(m_cbor.isByteArray());
            getString(value);
            m_intake.charge(value.size(), 1);
        } else if constexpr (Sequence<Type>) {
            getList(value);
        } else if constexpr (isA<Type, std::map>) {
            const auto entries = take<std::vector<std::pair<typename Type::key_type, typename Type::mapped_type>>>();
            value = Type(entries.begin(), entries.end());
        } else if constexpr (isA<Type, std::optional>) {
            m_cbor.isNull() ? skip() : get(value.emplace());
        } else if constexpr (isA<Type, std::shared_ptr>) {
            using Owned = std::remove_const_t<typename Type::element_type>;
            value = std::make_shared<Owned>(take<Owned>());
        } else if constexpr (isA<Type, std::variant>) {
            within(QCborStreamReader::Array, [&] { getChoice(value); });
        } else if constexpr (Tuple<Type>) {
            within(QCborStreamReader::Array, [&] { std::apply([&](auto&... items) { (get(items), ...); }, value); });
        } else {
            within(QCborStreamReader::Map, [&] { whileItemsLast([&] { takeFieldName<Type>()(*this, value); }); });
        }
    }

    void get(bool& value) {
        requireMeaningful(m_cbor.isBool());
        value = m_cbor.toBool();
        skip();
    }

    void get(double& value) {
        requireMeaningful(m_cbor.isDouble());
        value = m_cbor.toDouble();
        skip();
    }

    void get(std::filesystem::path& /*path*/) { skip(); }

    void get(Array& array) {
        const auto [number, type, length] = take<std::tuple<std::uint64_t, ScalarType, std::uint64_t>>();
        if (m_intake.isNewArray(number)) {
            m_intake.addArray(type, length);
        }
        array = m_intake.array(number);
    }

    template <class Integer>
    void getInteger(Integer& value) {
        const bool isNegative = m_cbor.isNegativeInteger();
        requireMeaningful(isNegative
                              ? std::is_signed_v<Integer> && std::in_range<Integer>(m_cbor.toInteger())
                              : m_cbor.isUnsignedInteger() && std::in_range<Integer>(m_cbor.toUnsignedInteger()));
        value = static_cast<Integer>(m_cbor.toInteger());
        skip();
    }

    template <class Enum>
    void getEnumerator(Enum& value) {
        const auto& names = shapes::enumeratorNames<Enum>;
        const std::string name = takeName();
        const auto found = std::ranges::find(names, name);
        if (name.empty() || found == names.end()) {
            throw FileFault("is damaged, or holds something that only a newer Lanescope knows");
        }
        value = static_cast<Enum>(found - names.begin());
    }

    template <class String>
    void getString(String& string) {
        const qsizetype length = m_cbor.currentStringChunkSize();
        requireMeaningful(length >= 0 && length <= std::ssize(m_document));
        string.resize(length);
        char none = 0;
        char* const start = string.empty() ? &none : reinterpret_cast<char*>(string.data());
        requireMeaningful(m_cbor.readStringChunk(start, length).status == QCborStreamReader::Ok &&
                          m_cbor.readStringChunk(&none, 0).status == QCborStreamReader::EndOfString);
    }

    std::string takeName() {
        requireMeaningful(m_cbor.isString());
        std::string name;
        getString(name);
        return name;
    }

    /// A field that this version does not know is passed over.
    template <class Record>
    FieldReader<Record> takeFieldName() {
        FieldReader<Record> found = [](PartReader& reader, Record& /*record*/) { reader.skip(); };
        const std::string name = takeName();
        [&]<std::size_t... Position>(std::index_sequence<Position...>) {
            ((std::get<Position>(schema::fieldsOf<Record>).name == name ? void(found = &getField<Record, Position>)
                                                                        : void()),
             ...);
        }
        (std::make_index_sequence<std::tuple_size_v<decltype(schema::fieldsOf<Record>)>>());
        return found;
    }

    template <class Record, std::size_t Position>
    static void getField(PartReader& reader, Record& record) {
        reader.get(record.*std::get<Position>(schema::fieldsOf<Record>).member);
    }

    template <class List, class Item = typename List::value_type>
    void getList(List& list) {
        const auto newItem = [&]() -> Item& {
            m_intake.charge(1, sizeof(Item));
            return list.emplace_back();
        };
        list.clear();
        within(QCborStreamReader::Array, [&] {
            if constexpr (schema::Described<Item>) {
                const auto columns = takeColumns<Item>();
                whileItemsLast([&] { getRow(columns, newItem()); });
            } else {
                whileItemsLast([&] { get(newItem()); });
            }
        });
    }

    template <class Record>
    std::vector<FieldReader<Record>> takeColumns() {
        std::vector<FieldReader<Record>> columns;
        within(QCborStreamReader::Array, [&] { whileItemsLast([&] { columns.push_back(takeFieldName<Record>()); }); });
        return columns;
    }

    template <class Record>
    void getRow(const std::vector<FieldReader<Record>>& columns, Record& record) {
        within(QCborStreamReader::Array, [&] {
            for (const auto column : columns) {
                column(*this, record);
            }
        });
    }

    template <class... Choices>
    void getChoice(std::variant<Choices...>& value) {
        const auto chosen = take<std::size_t>();
        requireMeaningful(chosen < sizeof...(Choices));
        std::size_t index = 0;
        ((index++ == chosen ? void(value = take<Choices>()) : void()), ...);
    }

    void within(QCborStreamReader::Type container, const auto& readItems) {
        requireMeaningful(m_cbor.type() == container && m_cbor.enterContainer());
        readItems();
        requireMeaningful(isSound() && !m_cbor.hasNext() && m_cbor.leaveContainer());
    }

    void whileItemsLast(const auto& readItem) {
        while (m_cbor.hasNext()) {
            readItem();
        }
    }

    void skip() {
        constexpr int deepestNesting = 64;
        requireMeaningful(m_cbor.isValid() && m_cbor.next(deepestNesting));
    }

    bool isSound() { return m_cbor.lastError() == QCborError::NoError; }

    Intake& m_intake;
    std::string m_document;
    QCborStreamReader m_cbor;
};

} // namespace

SavedRecording readContents(Intake& intake) {
    auto saved = PartReader::read<SavedRecording>(intake);
    requireMeaningful(saved.recording && saved.recording->program && saved.recording->passes.empty());
    auto recording = std::make_shared<Recording>(*saved.recording);
    validateLaunches(*recording);
    for (auto count = intake.takeNumber<std::uint64_t>(); count > 0; --count) {
        const PassIndex pass = recording->passes.add(PartReader::read<PassRecord>(intake));
        requireMeaningful(recording->passes[pass].trace != nullptr);
        validatePass(*recording, pass);
    }
    saved.recording = recording;
    return saved;
}

} // namespace lanescope
