#include "src/store/pack_phy.h"

#include <float.h>

/* A measure is an array of the offset of its line and then its values, up to the last one read. */
void phy_print(struct strbuf *object, const struct phy *phy)
{
    record_print(object, &phy_record, phy);
    for (enum phy_measure measure = 0; measure < PHY_MEASURE_COUNT; measure++) {
        const float *values = phy_values(phy, measure);
        unsigned count = phy_value_count(measure);
        while (count && isnan(values[count - 1]))
            count--;
        if (!count)
            continue;
        json_t *array = json_pack("[I]", (json_int_t)phy->line_offsets[measure]);
        for (unsigned i = 0; i < count; i++)
            json_array_append_new(array, isnan(values[i]) ? json_null() : json_real(values[i]));
        member_print(object, phy_measure_info(measure)->name, array);
    }
}

static bool measure_from_json(const json_t *array, struct phy *phy, enum phy_measure measure)
{
    json_int_t offset = json_integer_value(json_array_get(array, 0));
    if (!json_is_array(array) || json_array_size(array) > phy_value_count(measure) + 1 ||
        offset < 0 || offset > UINT32_MAX)
        return false;
    phy->line_offsets[measure] = (uint32_t)offset;
    for (size_t i = 1; i < json_array_size(array); i++) {
        const json_t *value = json_array_get(array, i);
        double number = json_number_value(value);
        if (json_is_number(value) && number >= -FLT_MAX && number <= FLT_MAX)
            phy->values[phy_first_value(measure) + i - 1] = (float)number;
        else if (!json_is_null(value))
            return false;
    }
    return true;
}

struct phy *phy_from_json(struct section *section, const json_t *object)
{
    struct phy phy = phy_unread();
    if (!json_is_object(object) || record_from_json(section, object, &phy_record, &phy))
        return NULL;
    for (enum phy_measure measure = 0; measure < PHY_MEASURE_COUNT; measure++) {
        const json_t *array = json_object_get(object, phy_measure_info(measure)->name);
        if (array && !measure_from_json(array, &phy, measure))
            return NULL;
    }
    return arena_copy(&section->capture->arena, &phy, sizeof phy);
}
