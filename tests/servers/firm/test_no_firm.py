from cowork_servers._kit import Effect, Product


def test_a_world_without_the_schema_refuses_and_is_not_broken(connect, firm):
    product = Product("clio", database=True, firm=True)

    @product.tool(Effect.READS)
    def count(context: object) -> object:
        return context.db.execute("SELECT count(*) FROM clio.notes WHERE id < 0").fetchone()

    assert '"world": "firm"' in connect(product.only(["count"])).refuses("count")
    assert connect(product, firm).count() == {"count": 0}
