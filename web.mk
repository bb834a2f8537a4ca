# The table-side page. `serve` needs only Python; the rest need Node and npm.
NPM_READY := node_modules/.ready

.PHONY: serve site lint-web

serve: $(READY)
	$(BIN)/boresight serve

site: $(READY) $(NPM_READY)
	$(BIN)/python tools/build_site.py site

lint-web: $(NPM_READY)
	npm run --silent lint

$(NPM_READY): package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund
	touch $@
