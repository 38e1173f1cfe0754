#include "ui/web/data/pool.h"

#include <QJsonArray>
#include <QJsonDocument>

namespace lanescope::web {
namespace {

constexpr std::uint32_t usualPiece = 8;
constexpr std::size_t shortestPiece = 3;
constexpr std::size_t longestPiece = 32;

bool endsPiece(std::span<const int> record) {
    std::uint32_t hash = 0;
    for (const int number : record) {
        hash = (hash + static_cast<std::uint32_t>(number)) * 0x9E3779B1U;
    }
    return (hash >> 16U) % usualPiece == 0;
}

} // namespace

Pool::Pool() {
    addText("null");
}

Ref Pool::addText(std::string json) {
    const auto [entry, isNew] = m_refs.try_emplace(std::move(json), static_cast<Ref>(m_refs.size()));
    if (isNew) {
        m_text.append(entry->first.data(), std::ssize(entry->first)).append(',');
    }
    return entry->second;
}

Ref Pool::add(const QJsonValue& value) {
    return addText(jsonOf(value));
}

Ref Pool::addNumbers(std::span<const int> numbers) {
    std::string json = "[";
    for (const int number : numbers) {
        json += json.size() > 1 ? "," : "";
        json += std::to_string(number);
    }
    return addText(json + "]");
}

std::vector<Ref> Pool::addPieces(std::span<const int> numbers, std::size_t stride) {
    std::vector<Ref> pieces;
    for (std::size_t first = 0, end = stride; end <= numbers.size(); end += stride) {
        const std::size_t records = (end - first) / stride;
        if (end == numbers.size() || records == longestPiece ||
            (records >= shortestPiece && endsPiece(numbers.subspan(end - stride, stride)))) {
            pieces.push_back(addNumbers(numbers.subspan(first, end - first)));
            first = end;
        }
    }
    return pieces;
}

Ref Pool::addSequence(std::span<const int> numbers, std::size_t stride) {
    return addNumbers(addPieces(addPieces(numbers, stride), 1));
}

std::size_t Pool::packedSize() {
    constexpr qsizetype stretch = 1 << 17;
    if (m_text.size() - m_measured >= stretch) {
        m_measuredSize += static_cast<std::size_t>(packed(m_text.sliced(m_measured)).size());
        m_measured = m_text.size();
    }
    return m_measuredSize + static_cast<std::size_t>(m_text.size() - m_measured) / 2;
}

QByteArray Pool::textWith(const QJsonValue& root) const {
    return '[' + m_text + QByteArray::fromStdString(jsonOf(root)) + ']';
}

std::string jsonOf(const QJsonValue& value) {
    const QByteArray list = QJsonDocument(QJsonArray{} << value).toJson(QJsonDocument::Compact);
    return list.sliced(1, list.size() - 2).toStdString();
}

QByteArray packed(const QByteArray& bytes) {
    // Qt puts the length in front.
    constexpr qsizetype lengthBytes = 4;
    return qCompress(bytes).sliced(lengthBytes).toBase64();
}

} // namespace lanescope::web
