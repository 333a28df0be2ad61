"""A saved table, played by requests as the server plays it."""

from upcard.play import decoding, gms, seats, tables
from upcard.store import history
from upcard.store.database import Database


class Club:
    def __init__(self, db, name=None):
        self.db, self.id, self.gm = db, tables.find_or_create(db, name).id, gms.gm_key(db)

    def restart(self):
        self.db.close()
        self.db = Database(self.db.path)
        self.db.run("PRAGMA synchronous = OFF")

    def do(self, move, by=None, **fields):
        return decoding.perform_json(self.db, self.id, by or self.gm, {"move": move, **fields})

    def party(self, *names):
        self.do("add", entries=[{"name": name, "bonus": "+1", "hp": 20, "side": "party"} for name in names])

    def seat(self, *names):
        key = seats.take_seat(self.db, self.id)
        for name in names:
            self.do("claim", key, who=name)
        return key

    def one(self, label):
        return next(one for one in self.table.combatants if one.label == label)

    def plays(self, key):
        return sorted(self.table.by_id[id].label for id in self.seating.viewer(key).owns)

    @property
    def saved(self):
        return history.load(self.db, self.id)

    @property
    def table(self):
        return self.saved.table

    @property
    def seating(self):
        return seats.seating(self.db, self.id)

    @property
    def asked(self):
        return [each.text for each in self.seating.requests(self.table)]

    def answer(self, yes=True):
        request = self.seating.requests(self.table)[0]
        return self.do("answer", seat=request.seat, who=request.id, yes=yes)

    @property
    def log(self):
        return [line.text for line in history.log(self.db, self.saved, 99)]
