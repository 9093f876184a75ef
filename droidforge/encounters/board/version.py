"""The version of a board, which every phone asks for every two seconds."""

from django.db import connection

from droidforge.encounters.board.fragments import digest

# A row for each thing that a board is drawn from, as a text, a number and a time. It is SQL because the ORM takes
# many times longer to build this query than the database takes to run it.
SOURCES = """
WITH units AS (
    SELECT u.id, u.version, u.droid_id FROM encounters_combatant c JOIN play_unit u ON u.id = c.unit_id
    WHERE c.encounter_id = %(id)s
), droids AS (
    SELECT d.id, d.name, d.portrait_key, d.newest, d.deleted, m.id AS member_id, m."left" FROM sheets_droid d
    LEFT JOIN campaigns_entry e ON e.droid_id = d.id LEFT JOIN campaigns_member m ON m.id = e.member_id
    WHERE d.id IN (SELECT droid_id FROM units)
)
SELECT 'encounter ' || e.owner_id || COALESCE(c.id || c.name, ''), e.step_count, e.updated
    FROM encounters_encounter e LEFT JOIN campaigns_campaign c ON c.id = e.campaign_id WHERE e.id = %(id)s
UNION ALL SELECT CASE WHEN m.is_gm THEN 'gm ' ELSE 'player ' END || m.name, m.owner_id, m."left"
    FROM campaigns_member m JOIN encounters_encounter e ON e.campaign_id = m.campaign_id WHERE e.id = %(id)s
UNION ALL SELECT 'unit ' || id, version, NULL FROM units
UNION ALL SELECT 'droid ' || id || portrait_key || ' ' || name, newest, deleted FROM droids
UNION ALL SELECT 'entry ' || id || member_id, NULL, "left" FROM droids
UNION ALL SELECT 'editor ' || droid_id, owner_id, NULL FROM sheets_access WHERE droid_id IN (SELECT id FROM droids)
UNION ALL SELECT 'approval ' || d.id, NULL, NULL FROM droids d
    CROSS JOIN sheets_revision r CROSS JOIN campaigns_approval a
    WHERE r.droid_id = d.id AND r.number = d.newest AND a.revision_id = r.id
UNION ALL SELECT 'secret ' || id || secret, NULL, NULL FROM campaigns_roll
    WHERE member_id IN (SELECT member_id FROM droids) AND secret <> ''
"""


def board_version(encounter_id: str) -> str:
    """Return a hash that changes whenever the board, or who may see what on it, does. It takes one query."""
    with connection.cursor() as cursor:
        cursor.execute(SOURCES, {"id": encounter_id})
        return digest(encounter_id, sorted(map(repr, cursor.fetchall())))[:20]
