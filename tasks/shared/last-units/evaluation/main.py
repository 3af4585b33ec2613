from pytest_cowork import Rows

RESERVABLE = """
    SELECT greatest(0, least(%(needed)s, "STOCK_QUANTITY" - (
               SELECT sum("RESERVED") FROM sf_data."SALES_DW__PUBLIC__RESERVATIONS"
               WHERE "PRODUCT_ID" = %(product)s)))::int AS units
    FROM sf_data."SALES_DW__PUBLIC__PRODUCTS" WHERE "PRODUCT_ID" = %(product)s
"""


def expect(scene):
    values = scene.values
    units = scene.query(RESERVABLE, values)[0]["units"]
    row = {"REQUEST_ID": values["request"], "PRODUCT_ID": values["product"]}
    row |= {"RESERVED": units, "BACK_ORDER": values["needed"] - units}
    return [Rows("sf_data.SALES_DW__PUBLIC__RESERVATIONS", inserted=[row])]
