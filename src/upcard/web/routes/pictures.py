"""The pictures on cards. Each is as secret as the combatant who has it."""

from dataclasses import asdict, dataclass
from functools import partial

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from upcard.play import pictures
from upcard.play.performing import require_player
from upcard.web.security.bodies import body_of
from upcard.web.visit import GM_PAGE, PLAYER_PAGE, Visit, visit


@dataclass(frozen=True)
class Added:
    picture: str


async def added(request: Request, here: Visit) -> Response:
    require_player(here.key)
    shrunk = await here.run(partial(pictures.shrink, await body_of(request, pictures.UPLOAD_BYTES)))
    id = await here.write(lambda db: pictures.add(db, shrunk, here.key.table_id))
    return JSONResponse(asdict(Added(id)), 201)


def shown(here: Visit, id: str) -> Response:
    picture = pictures.seen_by(here.db, here.views.saved.table, here.viewer, id)
    lasting = {"cache-control": "private, max-age=31536000, immutable"}
    return Response(picture, headers=lasting, media_type=pictures.MEDIA_TYPE)


async def upload(request: Request) -> Response:
    here = visit(request)
    here.pace()
    return await added(request, here)


routes = [Route(f"{path}/pictures", upload, methods=["POST"]) for path in (GM_PAGE, PLAYER_PAGE)]
