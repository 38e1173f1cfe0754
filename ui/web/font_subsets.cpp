#include "ui/web/font_subsets.h"

#include "ui/kit/theme/theme.h"

#include <QRawFont>

#include <hb-subset.h>

#include <memory>

namespace lanescope::web {
namespace {

template <class Object>
using Owned = std::unique_ptr<Object, void (*)(Object*)>;

Owned<hb_blob_t> blobOf(const QByteArray& bytes) {
    return {hb_blob_create(bytes.constData(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_DUPLICATE, nullptr,
                           nullptr),
            hb_blob_destroy};
}

/// Qt hands out a font only table by table.
Owned<hb_face_t> faceOf(const QFont& font, bool isShaped) {
    const QRawFont raw = QRawFont::fromFont(font);
    QByteArrayList tags{"CFF ", "OS/2", "cmap", "glyf", "head", "hhea", "hmtx", "loca", "maxp", "name", "post"};
    if (isShaped) {
        tags << "GDEF"
             << "GPOS"
             << "GSUB";
    }
    const Owned<hb_face_t> builder(hb_face_builder_create(), hb_face_destroy);
    for (const QByteArray& tag : tags) {
        if (const QByteArray table = raw.fontTable(tag.constData()); !table.isEmpty()) {
            hb_face_builder_add_table(builder.get(), hb_tag_from_string(tag.constData(), -1), blobOf(table).get());
        }
    }
    const Owned<hb_blob_t> whole(hb_face_reference_blob(builder.get()), hb_blob_destroy);
    return {hb_face_create(whole.get(), 0), hb_face_destroy};
}

QByteArray subsetOf(hb_face_t* face, const QString& text) {
    const Owned<hb_subset_input_t> wanted(hb_subset_input_create_or_fail(), hb_subset_input_destroy);
    hb_set_t* characters = hb_subset_input_unicode_set(wanted.get());
    hb_set_add_range(characters, ' ', '~');
    for (const uint character : text.toUcs4()) {
        hb_set_add(characters, character);
    }
    hb_subset_input_set_flags(wanted.get(), HB_SUBSET_FLAGS_NO_HINTING);
    const Owned<hb_face_t> subset(hb_subset_or_fail(face, wanted.get()), hb_face_destroy);
    if (!subset) {
        return {};
    }
    const Owned<hb_blob_t> blob(hb_face_reference_blob(subset.get()), hb_blob_destroy);
    unsigned length = 0;
    const char* bytes = hb_blob_get_data(blob.get(), &length);
    return {bytes, length};
}

} // namespace

QByteArray fontRulesFor(const QString& text) {
    QByteArray rules;
    const auto add = [&](const char* family, const QFont& font, bool isShaped) {
        rules += "@font-face{font-family:\"Lanescope " + QByteArray(family) +
                 "\";font-weight:" + QByteArray::number(font.weight()) + ";src:url(data:font/otf;base64," +
                 subsetOf(faceOf(font, isShaped).get(), text).toBase64() + ")}\n";
    };
    constexpr double anySize = 14;
    for (const QFont::Weight weight : {QFont::Normal, QFont::Medium, QFont::DemiBold, QFont::Bold}) {
        add("Sans", Theme().font(anySize, weight), true);
    }
    for (const QFont::Weight weight : {QFont::Normal, QFont::Bold}) {
        add("Code", Theme().codeFont(anySize, weight), false);
    }
    return rules;
}

} // namespace lanescope::web
